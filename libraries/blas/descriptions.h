// What cuBLASLt's opaque records hold. Each field has the type of its attribute.
#pragma once

#include "blas.h"

#include <cublasLt.h>

struct Layout {
  cudaDataType type;
  cublasLtOrder_t order;
  Index rows, columns, leading;
  int32_t count = 1;
  Index batchStep = 0;
};

struct Matmul {
  cublasComputeType_t computeType;
  cudaDataType scaleType;
  cublasLtPointerMode_t pointerMode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t transa = CUBLAS_OP_N, transb = CUBLAS_OP_N;
  cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  void *bias = nullptr, *auxiliary = nullptr;
  Index biasStep = 0, auxiliaryLeading = 0, auxiliaryStep = 0;
  int32_t biasType = -1, multiprocessors = 0;
  const float *scaleA = nullptr, *scaleB = nullptr, *scaleC = nullptr, *scaleD = nullptr;
  float *greatest = nullptr;
  int8_t mayAccumulateFast = 0;
};

// There is one algorithm, which suits them all.
struct Preference {
  uint32_t searchMode = 0, reductions = 7;
  uint64_t workspace = 0;
  uint32_t alignments[4] = {256, 256, 256, 256};
};

template <class Contents, class Opaque> Contents &contents(Opaque *record) {
  static_assert(sizeof(Contents) <= sizeof(Opaque));
  valid(record);
  return *reinterpret_cast<Contents *>(record);
}
