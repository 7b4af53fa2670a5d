// Makes, reads and changes the handle and the descriptors.
#include "sparse.h"

#include <cstring>

namespace {

cusparseStatus_t give(auto *object, auto *place, auto read) {
  return entry([&] { given(place) = read(given(object)); });
}
cusparseStatus_t change(auto *object, bool isValid, auto edit) {
  return entry([&] { valid(isValid), edit(given(object)); });
}

Indices indicesOf(const void *data, cusparseIndexType_t type, cusparseIndexBase_t base) {
  valid((type == CUSPARSE_INDEX_32I || type == CUSPARSE_INDEX_64I) && unsigned(base) <= 1);
  return {const_cast<void *>(data), type == CUSPARSE_INDEX_64I, base};
}

Dense dense(Index rows, Index columns, Index leading, const void *values, cudaDataType type, cusparseOrder_t order) {
  bool isByRows = order == CUSPARSE_ORDER_ROW;
  valid(rows >= 0 && columns >= 0 && (isByRows || order == CUSPARSE_ORDER_COL) && leading >= (isByRows ? columns : rows));
  supported(sizeOf(type));
  return {rows, columns, Matrix::byColumns(values, type, leading).after(isByRows)};
}

template <class T>
cusparseStatus_t createSparse(T **place, cusparseFormat_t format, Index rows, Index columns, Index nnz, const void *lines, const void *places, const void *values,
                              cusparseIndexType_t lineType, cusparseIndexType_t placeType, cusparseIndexBase_t base, cudaDataType type) {
  return create(place, [&] {
    valid(rows >= 0 && columns >= 0 && nnz >= 0 && nnz <= __int128(rows) * columns);
    supported(sizeOf(type));
    return Sparse{rows, columns, nnz, indicesOf(lines, lineType, base), indicesOf(places, placeType, base), Matrix::vector(values, type, nnz, 1),
                  format != CUSPARSE_FORMAT_COO, format == CUSPARSE_FORMAT_CSC};
  });
}

cusparseFormat_t formatOf(const Sparse &matrix) { return !matrix.isCompressed ? CUSPARSE_FORMAT_COO : matrix.isByColumns ? CUSPARSE_FORMAT_CSC : CUSPARSE_FORMAT_CSR; }

cusparseStatus_t setPointers(Sparse *matrix, cusparseFormat_t format, void *lines, void *places, void *values) {
  return change(matrix, true, [&](Sparse &it) { valid(formatOf(it) == format), it.lines.data = lines, it.places.data = places, it.values.data = values; });
}
cusparseStatus_t setBatch(Sparse *matrix, cusparseFormat_t format, int count, Index lineStep, Index step) {
  return change(matrix, count > 0 && lineStep >= 0 && step >= 0,
                [&](Sparse &it) { valid(formatOf(it) == format), it.count = count, it.lineStep = lineStep, it.values.batchStep = step; });
}

auto *attributeOf(auto &matrix, cusparseSpMatAttribute_t attribute, const void *value, size_t size) {
  valid(unsigned(attribute) <= CUSPARSE_SPMAT_DIAG_TYPE && value && size == sizeof(int));
  using Place = std::conditional_t<std::is_const_v<std::remove_reference_t<decltype(matrix)>>, const void *, void *>;
  return attribute == CUSPARSE_SPMAT_FILL_MODE ? Place(&matrix.fill) : &matrix.diagonal;
}

#define STATUS(name, meaning) {"CUSPARSE_STATUS_" #name, meaning}
constexpr std::pair<const char *, const char *> statuses[] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "there is no device"),
    STATUS(ALLOC_FAILED, "memory ran out"),
    STATUS(INVALID_VALUE, "an argument is invalid"),
    STATUS(ARCH_MISMATCH, "the device lacks a feature"),
    STATUS(MAPPING_ERROR, "a copy failed"),
    STATUS(EXECUTION_FAILED, "work on the device failed"),
    STATUS(INTERNAL_ERROR, "the library failed"),
    STATUS(MATRIX_TYPE_NOT_SUPPORTED, "that kind of matrix is not supported"),
    STATUS(ZERO_PIVOT, "a pivot is zero"),
    STATUS(NOT_SUPPORTED, "that combination of arguments is not supported"),
    STATUS(INSUFFICIENT_RESOURCES, "the result is too large for its indices"),
};

} // namespace

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle) {
  int device;
  return cudaGetDevice(&device) ? CUSPARSE_STATUS_NOT_INITIALIZED : create(handle, [] { return Call{}; });
}
cusparseStatus_t cusparseDestroy(cusparseHandle_t handle) { return handle ? destroy(handle) : CUSPARSE_STATUS_INVALID_VALUE; }
cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int *version) { return give(handle, version, [](Call &) { return CUSPARSE_VERSION; }); }
cusparseStatus_t cusparseGetProperty(libraryPropertyType part, int *value) {
  return entry([&] { valid(versionPart(part, value, {CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR, CUSPARSE_VER_PATCH})); });
}
const char *cusparseGetErrorName(cusparseStatus_t status) { return unsigned(status) < std::size(statuses) ? statuses[status].first : "<unknown>"; }
const char *cusparseGetErrorString(cusparseStatus_t status) { return unsigned(status) < std::size(statuses) ? statuses[status].second : "<unknown>"; }
cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream) { return change(handle, true, [&](Call &it) { it.stream = stream; }); }
cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t *stream) { return give(handle, stream, [](Call &it) { return it.stream; }); }
cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode) {
  return change(handle, unsigned(mode) <= CUSPARSE_POINTER_MODE_DEVICE, [&](Call &it) { it.pointerMode = mode; });
}
cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t *mode) { return give(handle, mode, [](Call &it) { return it.pointerMode; }); }

PLAN_LIFETIME(cusparseMatDescr, cusparseCreateMatDescr, cusparseDestroyMatDescr)
#define PROPERTY(Name, field, last)                                                                                                       \
  cusparseStatus_t cusparseSetMat##Name(cusparseMatDescr_t description, decltype(last) value) {                                           \
    return change(description, unsigned(value) <= last, [&](auto &it) { it.field = value; });                                             \
  }                                                                                                                                       \
  decltype(last) cusparseGetMat##Name(cusparseMatDescr_t description) { return description ? description->field : decltype(last)(); }
PROPERTY(Type, type, CUSPARSE_MATRIX_TYPE_TRIANGULAR)
PROPERTY(FillMode, fill, CUSPARSE_FILL_MODE_UPPER)
PROPERTY(DiagType, diagonal, CUSPARSE_DIAG_TYPE_UNIT)
PROPERTY(IndexBase, base, CUSPARSE_INDEX_BASE_ONE)

#define COMPRESSED(Const, Void, Name, format)                                                                                             \
  cusparseStatus_t cusparseCreate##Const##Name(cusparse##Const##SpMatDescr_t *matrix, Index rows, Index columns, Index nnz, Void *offsets, Void *indices, \
                                               Void *values, cusparseIndexType_t offsetType, cusparseIndexType_t indexType,               \
                                               cusparseIndexBase_t base, cudaDataType type) {                                             \
    return createSparse(matrix, format, rows, columns, nnz, offsets, indices, values, offsetType, indexType, base, type);                 \
  }
#define CREATORS(Const, Void)                                                                                                             \
  cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t *vector, Index size, Void *values, cudaDataType type) {     \
    return create(vector, [&] { return dense(size, 1, size, values, type, CUSPARSE_ORDER_COL); });                                        \
  }                                                                                                                                       \
  cusparseStatus_t cusparseCreate##Const##DnMat(cusparse##Const##DnMatDescr_t *matrix, Index rows, Index columns, Index leading, Void *values, \
                                                cudaDataType type, cusparseOrder_t order) {                                               \
    return create(matrix, [&] { return dense(rows, columns, leading, values, type, order); });                                            \
  }                                                                                                                                       \
  cusparseStatus_t cusparseCreate##Const##SpVec(cusparse##Const##SpVecDescr_t *vector, Index size, Index nnz, Void *indices, Void *values, \
                                                cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type) {             \
    return createSparse(vector, CUSPARSE_FORMAT_CSR, 1, size, nnz, nullptr, indices, values, indexType, indexType, base, type);           \
  }                                                                                                                                       \
  cusparseStatus_t cusparseCreate##Const##Coo(cusparse##Const##SpMatDescr_t *matrix, Index rows, Index columns, Index nnz, Void *lines, Void *places, \
                                              Void *values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type) { \
    return createSparse(matrix, CUSPARSE_FORMAT_COO, rows, columns, nnz, lines, places, values, indexType, indexType, base, type);        \
  }                                                                                                                                       \
  COMPRESSED(Const, Void, Csr, CUSPARSE_FORMAT_CSR)                                                                                       \
  COMPRESSED(Const, Void, Csc, CUSPARSE_FORMAT_CSC)
CREATORS(, void)
CREATORS(Const, const void)

#define VALUES(Name, field)                                                                                                               \
  cusparseStatus_t cusparseDestroy##Name(cusparseConst##Name##Descr_t object) { return destroy(object); }                                 \
  cusparseStatus_t cusparse##Name##GetValues(cusparse##Name##Descr_t object, void **values) {                                             \
    return give(object, values, [](auto &it) { return it.field.data; });                                                                  \
  }                                                                                                                                       \
  cusparseStatus_t cusparse##Name##SetValues(cusparse##Name##Descr_t object, void *values) {                                              \
    return change(object, true, [&](auto &it) { it.field.data = values; });                                                               \
  }
VALUES(DnVec, matrix)
VALUES(DnMat, matrix)
VALUES(SpMat, values)
cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t vector) { return destroy(vector); }

cusparseStatus_t cusparseDnVecGet(cusparseDnVecDescr_t vector, Index *size, void **values, cudaDataType *type) {
  return entry([&] { given(size) = given(vector).rows, given(values) = vector->matrix.data, given(type) = vector->matrix.type; });
}
cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int count, Index stride) {
  return change(matrix, count > 0 && stride >= 0, [&](Dense &it) { it.count = count, it.matrix.batchStep = stride; });
}

cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t matrix, void *lines, void *places, void *values) { return setPointers(matrix, CUSPARSE_FORMAT_CSR, lines, places, values); }
cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t matrix, void *lines, void *places, void *values) { return setPointers(matrix, CUSPARSE_FORMAT_CSC, lines, places, values); }
cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t matrix, void *lines, void *places, void *values) { return setPointers(matrix, CUSPARSE_FORMAT_COO, lines, places, values); }
cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count, Index lineStep, Index step) { return setBatch(matrix, CUSPARSE_FORMAT_CSR, count, lineStep, step); }
cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int count, Index step) { return setBatch(matrix, CUSPARSE_FORMAT_COO, count, step, step); }
cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, Index *rows, Index *columns, Index *nnz) {
  return entry([&] { given(rows) = given(matrix).rows, given(columns) = matrix->columns, given(nnz) = matrix->nnz; });
}
cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix, cusparseFormat_t *format) { return give(matrix, format, formatOf); }
cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix, cusparseIndexBase_t *base) {
  return give(matrix, base, [](const Sparse &it) { return cusparseIndexBase_t(it.places.base); });
}
cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute, void *value, size_t size) {
  return entry([&] { std::memcpy(value, attributeOf(given(matrix), attribute, value, size), size); });
}
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute, void *value, size_t size) {
  return entry([&] {
    void *place = attributeOf(given(matrix), attribute, value, size);
    valid(*static_cast<unsigned *>(value) <= 1), std::memcpy(place, value, size);
  });
}
