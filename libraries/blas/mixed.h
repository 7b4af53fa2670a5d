// The combinations of types that a product may have.
#pragma once

#include "blas.h"

// Calls `body` with a number of the type that holds the sums, and with the type of alpha and beta.
void inComputeType(cudaDataType operands, cudaDataType result, cublasComputeType_t compute, auto body) {
  bool isSame = operands == result;
  switch (compute) {
  case CUBLAS_COMPUTE_16F:
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    supported(isSame && result == CUDA_R_16F);
    return body(float{}, CUDA_R_16F);
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC:
    supported(operands == CUDA_R_8I && result == CUDA_R_32I);
    return body(int{}, result);
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
    supported(isSame && (result == CUDA_R_64F || result == CUDA_C_64F));
    return result == CUDA_R_64F ? body(double{}, result) : body(double2{}, result);
  case CUBLAS_COMPUTE_32F:
  case CUBLAS_COMPUTE_32F_PEDANTIC:
  case CUBLAS_COMPUTE_32F_FAST_16F:
  case CUBLAS_COMPUTE_32F_FAST_16BF:
  case CUBLAS_COMPUTE_32F_FAST_TF32:
    if (isSame && result == CUDA_C_32F) return body(float2{}, result);
    supported(result == CUDA_R_32F ? isSame || isShortFloat(operands) || operands == CUDA_R_8I : isSame && isShortFloat(result));
    return body(float{}, CUDA_R_32F);
  }
  supported(false);
}
