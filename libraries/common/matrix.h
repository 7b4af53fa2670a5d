// Views of dense matrices and vectors, alone or in batches.
#pragma once

#include "numbers.h"

struct Matrix {
  void *data;
  cudaDataType type;
  Index rowStep, columnStep, batchStep = 0;
  // Of a view into a larger matrix, in elements.
  Index offset = 0;
  // `data` holds a pointer for each of the batch.
  bool isList = false;
  bool isConjugated = false;

  static Matrix byColumns(const void *data, cudaDataType type, Index leading, Index batchStep = 0) {
    return {const_cast<void *>(data), type, 1, leading, batchStep};
  }
  static Matrix list(const void *pointers, cudaDataType type, Index leading) {
    return {const_cast<void *>(pointers), type, 1, leading, 0, 0, true};
  }
  // One column. As in BLAS, a negative step starts from the far end.
  static Matrix vector(const void *data, cudaDataType type, Index length, Index step, Index batchStep = 0) {
    return {const_cast<void *>(data), type, step, step == 1 ? length : 1, batchStep, step < 0 ? (1 - length) * step : 0};
  }

  BOTH Matrix transposed() const { return {data, type, columnStep, rowStep, batchStep, offset, isList, isConjugated}; }
  BOTH Matrix conjugated(bool isWanted = true) const {
    return {data, type, rowStep, columnStep, batchStep, offset, isList, isConjugated != isWanted};
  }
  // `operation` is a library's code: 1 transposes, and 2 conjugates too.
  Matrix after(int operation) const { return operation ? transposed().conjugated(operation == 2) : *this; }
  BOTH Matrix from(Index row, Index column) const {
    return {data, type, rowStep, columnStep, batchStep, at(row, column), isList, isConjugated};
  }
  BOTH Matrix member(Index batch) const {
    return {isList ? static_cast<void **>(data)[batch] : data, type, rowStep, columnStep, 0, offset + batch * batchStep, false, isConjugated};
  }

  BOTH Index at(Index row, Index column) const { return offset + row * rowStep + column * columnStep; }
  template <class T> BOTH T get(Index row, Index column = 0) const {
    return conjugate(load<T>(data, type, at(row, column)), isConjugated);
  }
  template <class T> BOTH void set(Index row, Index column, T value) const { store(data, type, at(row, column), value); }

  // What the element held is ignored if `beta` is zero, since it may be anything.
  template <class T> BOTH void update(Index row, Index column, T value, T beta) const {
    set(row, column, isZero(beta) ? value : value + beta * get<T>(row, column));
  }
};

template <class T> Matrix matrixOf(const T *data, Index leading, Index batchStep = 0) {
  return Matrix::byColumns(data, typeOf<T>, leading, batchStep);
}
template <class T> Matrix listOf(const T *const *pointers, Index leading) {
  return Matrix::list(pointers, typeOf<T>, leading);
}
template <class T> Matrix vectorOf(const T *data, Index length, Index step, Index batchStep = 0) {
  return Matrix::vector(data, typeOf<T>, length, step, batchStep);
}
