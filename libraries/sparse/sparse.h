// The handle, and what the descriptors hold.
#pragma once

#include "../common/call.h"
#include "../common/matrix.h"

#include <cusparse.h>

inline void valid(bool condition) { require(condition, CUSPARSE_STATUS_INVALID_VALUE); }
inline void supported(bool condition) { require(condition, CUSPARSE_STATUS_NOT_SUPPORTED); }
template <class T> T &given(T *pointer) { return valid(pointer), *pointer; }

struct cusparseContext {
  cudaStream_t stream = nullptr;
  cusparsePointerMode_t pointerMode = CUSPARSE_POINTER_MODE_HOST;

  template <class T> Scalar<T> scalar(const void *place, cudaDataType type = typeOf<T>) const {
    return valid(place), Scalar<T>::at(place, type, pointerMode == CUSPARSE_POINTER_MODE_DEVICE);
  }
};
using Call = cusparseContext;
using Operation = cusparseOperation_t;

cusparseStatus_t entry(auto body) { return guarded(CUSPARSE_STATUS_ALLOC_FAILED, CUSPARSE_STATUS_EXECUTION_FAILED, body); }
cusparseStatus_t entry(cusparseHandle_t handle, auto body) {
  return entry([&] { body(given(handle)); });
}

// Programs take a null buffer for a question about its size, so the size is not zero.
void askForToken(auto *size) { given(size) = 16; }

struct Indices {
  void *data;
  bool isLong;
  int base;

  static Indices of(const int *data, int base) { return valid(unsigned(base) <= 1), Indices{const_cast<int *>(data), false, base}; }
  static Indices of(const Index *data) { return {const_cast<Index *>(data), true, 0}; }
  BOTH Index operator[](Index place) const { return (isLong ? static_cast<Index *>(data)[place] : static_cast<int *>(data)[place]) - base; }
  BOTH void set(Index place, Index value) const {
    if (isLong) static_cast<Index *>(data)[place] = value + base;
    else static_cast<int *>(data)[place] = value + base;
  }
  BOTH Indices from(Index place) const { return {static_cast<char *>(data) + place * (isLong ? 8 : 4), isLong, base}; }
  // The first of `count` sorted ones that is at least `value`.
  BOTH Index find(Index count, Index value) const {
    Index low = 0;
    while (low < count) {
      Index middle = (low + count) >> 1;
      if ((*this)[middle] < value) low = middle + 1;
      else count = middle;
    }
    return low;
  }
};

struct Sparse {
  Index rows, columns, nnz;
  // The offset of each line, or else the line of each element. Then each element's place in its line.
  Indices lines, places;
  // One column, whose step between the members of a batch serves for `places` too.
  Matrix values;
  bool isCompressed, isByColumns = false;
  Index count = 1, lineStep = 0;
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;

  BOTH Index lineCount() const { return isByColumns ? columns : rows; }
  Sparse after(Operation operation) const {
    valid(unsigned(operation) <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
    Sparse result = *this;
    if (operation) std::swap(result.rows, result.columns), result.isByColumns ^= true, result.fill = cusparseFillMode_t(!fill);
    result.values.isConjugated = operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
    return result;
  }
  BOTH Sparse member(Index batch) const {
    return {rows, columns, nnz, lines.from(batch * lineStep), places.from(batch * values.batchStep), values.member(batch), isCompressed, isByColumns};
  }
  struct Position {
    Index row, column;
  };
  BOTH Position position(Index element) const {
    Index line = isCompressed ? lines.find(lineCount(), element + 1) - 1 : lines[element], place = places[element];
    return {isByColumns ? place : line, isByColumns ? line : place};
  }
};

struct Dense {
  Index rows, columns;
  Matrix matrix;
  Index count = 1;

  Dense after(Operation operation) const {
    valid(unsigned(operation) <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
    return {operation ? columns : rows, operation ? rows : columns, matrix.after(operation), count};
  }
};

struct cusparseSpMatDescr : Sparse {
  // Of the lines that a conversion from a dense matrix will fill.
  Kept<Index> analysedOffsets{};
};
// One row, whose only offsets are implied.
struct cusparseSpVecDescr : Sparse {};
struct cusparseDnMatDescr : Dense {};
struct cusparseDnVecDescr : Dense {};

struct cusparseMatDescr {
  cusparseMatrixType_t type = CUSPARSE_MATRIX_TYPE_GENERAL;
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;

  int baseOfGeneral() const { return require(type == CUSPARSE_MATRIX_TYPE_GENERAL, CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED), base; }
};

void inType(cudaDataType type, auto body) { supported(inBasicType(type, body)); }

// These wait for the stream.
template <class T> std::vector<T> download(cudaStream_t stream, const void *array, Index count) {
  std::vector<T> values(count);
  copyAndWait(stream, values.data(), array, count * sizeof(T));
  return values;
}
std::vector<Index> download(cudaStream_t stream, Indices indices, Index count);
void upload(cudaStream_t stream, Indices to, const std::vector<Index> &indices);

// Where a matrix has elements, row by row, on the host.
struct Pattern {
  std::vector<Index> offsets, columns, elements;
  // Checks every index.
  Pattern(cudaStream_t stream, const Sparse &matrix);
};

template <class T> cusparseStatus_t create(T **place, auto make) {
  return entry([&] { valid(place), *place = new T{make()}; });
}
cusparseStatus_t destroy(auto *object) {
  return entry([&] { delete object; });
}
#define PLAN_LIFETIME(Plan, creator, destroyer)                                                                                           \
  cusparseStatus_t creator(Plan **plan) {                                                                                                 \
    return entry([&] { valid(plan), *plan = new Plan; });                                                                                 \
  }                                                                                                                                       \
  cusparseStatus_t destroyer(Plan *plan) { return destroy(plan); }
