// Makes, reads and changes cuBLASLt's records.
#include "descriptions.h"

#include <cstring>
#include <span>

namespace {

using Field = std::span<std::byte>;
Field field(auto &value) { return std::as_writable_bytes(std::span(&value, 1)); }

Field find(cublasLtMatrixLayout_t record, cublasLtMatrixLayoutAttribute_t attribute) {
  Layout &layout = contents<Layout>(record);
  switch (attribute) {
  case CUBLASLT_MATRIX_LAYOUT_TYPE: return field(layout.type);
  case CUBLASLT_MATRIX_LAYOUT_ORDER: return field(layout.order);
  case CUBLASLT_MATRIX_LAYOUT_ROWS: return field(layout.rows);
  case CUBLASLT_MATRIX_LAYOUT_COLS: return field(layout.columns);
  case CUBLASLT_MATRIX_LAYOUT_LD: return field(layout.leading);
  case CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT: return field(layout.count);
  case CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET: return field(layout.batchStep);
  }
  throw Refusal{CUBLAS_STATUS_INVALID_VALUE};
}

Field find(cublasLtMatmulDesc_t record, cublasLtMatmulDescAttributes_t attribute) {
  Matmul &matmul = contents<Matmul>(record);
  switch (attribute) {
  case CUBLASLT_MATMUL_DESC_COMPUTE_TYPE: return field(matmul.computeType);
  case CUBLASLT_MATMUL_DESC_SCALE_TYPE: return field(matmul.scaleType);
  case CUBLASLT_MATMUL_DESC_POINTER_MODE: return field(matmul.pointerMode);
  case CUBLASLT_MATMUL_DESC_TRANSA: return field(matmul.transa);
  case CUBLASLT_MATMUL_DESC_TRANSB: return field(matmul.transb);
  case CUBLASLT_MATMUL_DESC_EPILOGUE: return field(matmul.epilogue);
  case CUBLASLT_MATMUL_DESC_BIAS_POINTER: return field(matmul.bias);
  case CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE: return field(matmul.biasStep);
  case CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER: return field(matmul.auxiliary);
  case CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD: return field(matmul.auxiliaryLeading);
  case CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE: return field(matmul.auxiliaryStep);
  case CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET: return field(matmul.multiprocessors);
  case CUBLASLT_MATMUL_DESC_A_SCALE_POINTER: return field(matmul.scaleA);
  case CUBLASLT_MATMUL_DESC_B_SCALE_POINTER: return field(matmul.scaleB);
  case CUBLASLT_MATMUL_DESC_C_SCALE_POINTER: return field(matmul.scaleC);
  case CUBLASLT_MATMUL_DESC_D_SCALE_POINTER: return field(matmul.scaleD);
  case CUBLASLT_MATMUL_DESC_AMAX_D_POINTER: return field(matmul.greatest);
  case CUBLASLT_MATMUL_DESC_FAST_ACCUM: return field(matmul.mayAccumulateFast);
  case CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE: return field(matmul.biasType);
  }
  throw Refusal{CUBLAS_STATUS_INVALID_VALUE};
}

Field find(cublasLtMatmulPreference_t record, cublasLtMatmulPreferenceAttributes_t attribute) {
  Preference &preference = contents<Preference>(record);
  if (attribute == CUBLASLT_MATMUL_PREF_SEARCH_MODE) return field(preference.searchMode);
  if (attribute == CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES) return field(preference.workspace);
  if (attribute == CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK) return field(preference.reductions);
  unsigned operand = attribute - CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES;
  valid(operand < std::size(preference.alignments));
  return field(preference.alignments[operand]);
}

template <class Opaque> cublasStatus_t create(Opaque **record, auto initial) {
  return entry([&] { valid(record), contents<decltype(initial)>(*record = new Opaque) = initial; });
}
cublasStatus_t initialize(auto *record, auto initial) {
  return entry([&] { contents<decltype(initial)>(record) = initial; });
}

} // namespace

#define RECORD(Name, Attribute)                                                                                                          \
  cublasStatus_t cublasLt##Name##Destroy(cublasLt##Name##_t record) {                                                                    \
    return entry([&] { delete record; });                                                                                                \
  }                                                                                                                                      \
  cublasStatus_t cublasLt##Name##SetAttribute(cublasLt##Name##_t record, cublasLt##Name##Attribute attribute, const void *value, size_t size) { \
    return entry([&] {                                                                                                                   \
      Field place = find(record, attribute);                                                                                             \
      valid(value && size == place.size());                                                                                              \
      std::memcpy(place.data(), value, size);                                                                                            \
    });                                                                                                                                  \
  }                                                                                                                                      \
  cublasStatus_t cublasLt##Name##GetAttribute(cublasLt##Name##_t record, cublasLt##Name##Attribute attribute, void *value, size_t size, size_t *written) { \
    return entry([&] {                                                                                                                   \
      Field place = find(record, attribute);                                                                                             \
      valid(size ? value && size == place.size() : written != nullptr);                                                                  \
      if (size) std::memcpy(value, place.data(), size);                                                                                  \
      if (written) *written = place.size();                                                                                              \
    });                                                                                                                                  \
  }
RECORD(MatrixLayout, Attribute_t)
RECORD(MatmulDesc, Attributes_t)
RECORD(MatmulPreference, Attributes_t)

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t *layout, cudaDataType type, uint64_t rows, uint64_t columns, int64_t leading) {
  return create(layout, Layout{type, CUBLASLT_ORDER_COL, Index(rows), Index(columns), leading});
}
cublasStatus_t cublasLtMatrixLayoutInit(cublasLtMatrixLayout_t layout, cudaDataType type, uint64_t rows, uint64_t columns, int64_t leading) {
  return initialize(layout, Layout{type, CUBLASLT_ORDER_COL, Index(rows), Index(columns), leading});
}
cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t *operation, cublasComputeType_t computeType, cudaDataType scaleType) {
  return create(operation, Matmul{computeType, scaleType});
}
cublasStatus_t cublasLtMatmulDescInit(cublasLtMatmulDesc_t operation, cublasComputeType_t computeType, cudaDataType scaleType) {
  return initialize(operation, Matmul{computeType, scaleType});
}
cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t *preference) { return create(preference, Preference{}); }
cublasStatus_t cublasLtMatmulPreferenceInit(cublasLtMatmulPreference_t preference) { return initialize(preference, Preference{}); }

// A handle of cuBLAS serves as one of cuBLASLt.
cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) { return cublasCreate_v2(reinterpret_cast<cublasHandle_t *>(handle)); }
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) { return cublasDestroy_v2(reinterpret_cast<cublasHandle_t>(handle)); }
size_t cublasLtGetVersion() { return CUBLAS_VERSION; }
const char *cublasLtGetStatusName(cublasStatus_t status) { return cublasGetStatusName(status); }
const char *cublasLtGetStatusString(cublasStatus_t status) { return cublasGetStatusString(status); }
