// Plain linear algebra, and arrays on the device that are seen as matrices.
#pragma once

#include "checks.h"

#include <cublas_v2.h>

#include <functional>

struct Plain {
  int rows, columns;
  std::vector<Number> values;

  Plain(int rows, int columns, std::function<Number(int, int)> element) : rows(rows), columns(columns) {
    for (int i = 0; i < rows * columns; i++) values.push_back(element(i % rows, i / rows));
  }
  Number operator()(int i, int j) const { return values.at(i + j * rows); }
  Plain after(int operation) const {
    if (!operation) return *this;
    return {columns, rows, [&](int i, int j) { return operation == 2 ? conj((*this)(j, i)) : (*this)(j, i); }};
  }
};
inline Plain operator*(const Plain &a, const Plain &b) {
  return {a.rows, b.columns, [&](int i, int j) {
            Number sum = 0;
            for (int k = 0; k < a.columns; k++) sum += a.values[i + k * a.rows] * b.values[k + j * b.rows];
            return sum;
          }};
}
inline Plain operator+(const Plain &a, const Plain &b) { return {a.rows, a.columns, [&](int i, int j) { return a(i, j) + b(i, j); }}; }
inline Plain operator*(Number factor, const Plain &a) { return {a.rows, a.columns, [&](int i, int j) { return factor == 0.0 ? 0 : factor * a(i, j); }}; }

// A batch of matrices with padding between their columns, or with `step` a vector.
template <class T> struct Stored : Array<T> {
  int rows, columns, ld, step, stride;

  Stored(int rows, int columns, int count = 1, int step = 1, int padding = 4)
      : Array<T>(size_t(rows * std::abs(step) + padding) * columns * count), rows(rows), columns(columns), ld(rows * std::abs(step) + padding), step(step), stride(ld * columns) {}
  Number &at(int i, int j, int batch = 0) { return (*this)[(step < 0 ? i + 1 - rows : i) * step + j * ld + batch * stride]; }
  Plain get(int batch = 0) { return {rows, columns, [&](int i, int j) { return at(i, j, batch); }}; }
  void set(const Plain &values, int batch = 0, std::function<bool(int, int)> isStored = nullptr) {
    for (int j = 0; j < columns; j++)
      for (int i = 0; i < rows; i++)
        if (!isStored || isStored(i, j)) at(i, j, batch) = values(i, j);
  }
  void spoil() {
    for (Number &value : this->expected) value = NAN;
    this->upload();
  }
  // The members in the opposite order.
  T **list() {
    std::vector<T *> members;
    for (size_t end = this->expected.size(); end > 0; end -= stride) members.push_back(this->data + end - stride);
    T **pointers;
    cudaMalloc(&pointers, members.size() * sizeof(T *) + 1);
    cudaMemcpy(pointers, members.data(), members.size() * sizeof(T *), cudaMemcpyHostToDevice);
    cudaDeviceSynchronize();
    return pointers;
  }
};

inline int anyStep() { return below(2) ? 1 : below(2) ? 3 : -2; }
inline cublasOperation_t anyOperation() { return cublasOperation_t(below(3)); }
