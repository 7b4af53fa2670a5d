// What the routines of BLAS share: the handle, and the three operations to which the others reduce.
#pragma once

#include "../common/call.h"
#include "../common/matrix.h"

#include <cublas_api.h>

struct cublasContext {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
  cublasAtomicsMode_t atomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;

  bool hasDevicePointers() const { return pointerMode == CUBLAS_POINTER_MODE_DEVICE; }
  template <class T> Scalar<T> scalar(const void *place, cudaDataType type) const {
    require(place, CUBLAS_STATUS_INVALID_VALUE);
    return Scalar<T>::at(place, type, hasDevicePointers());
  }
  template <class T, class Given> Scalar<T> scalar(const Given *place) const { return scalar<T>(place, typeOf<Given>); }
};
using Call = cublasContext;

inline void valid(bool condition) { require(condition, CUBLAS_STATUS_INVALID_VALUE); }
inline void supported(bool condition) { require(condition, CUBLAS_STATUS_NOT_SUPPORTED); }

cublasStatus_t entry(auto body) { return guarded(CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_EXECUTION_FAILED, body); }
cublasStatus_t entry(cublasHandle_t handle, auto body) {
  return handle ? entry([&] { body(*handle); }) : CUBLAS_STATUS_NOT_INITIALIZED;
}

inline bool isKnown(cublasOperation_t operation) { return unsigned(operation) <= CUBLAS_OP_C; }
inline bool isKnown(cublasFillMode_t fill) { return unsigned(fill) <= CUBLAS_FILL_MODE_UPPER; }
inline bool isKnown(cublasDiagType_t diagonal) { return unsigned(diagonal) <= CUBLAS_DIAG_UNIT; }
inline bool isKnown(cublasSideMode_t side) { return unsigned(side) <= CUBLAS_SIDE_RIGHT; }
inline bool holds(Index leading, Index rows) { return leading >= std::max<Index>(rows, 1); }

// C = alpha A B + beta C for each of a batch, where C is m by n.
template <class T> struct Product {
  Index m, n, k, count;
  Scalar<T> alpha, beta;
  Matrix a, b, c;
};
template <class T> void multiply(cudaStream_t stream, Product<T> product);
template <class T> void multiplyOnCores(cudaStream_t stream, const Product<T> &product);

enum class Mirror : char { None, Symmetric, Hermitian };

// A matrix of which only some diagonals are stored. The others are zero, or mirror those.
struct Band {
  static constexpr Index all = INT64_MAX / 4;

  Matrix stored;
  Index below = all, above = all;
  // In a packed triangle, each row or column is longer than the last by this much.
  int rowGrowth = 0, columnGrowth = 0;
  Mirror mirror = Mirror::None;
  bool hasUnitDiagonal = false;

  static Band triangle(Matrix stored, cublasFillMode_t fill) {
    return fill == CUBLAS_FILL_MODE_UPPER ? Band{stored, 0, all} : Band{stored, all, 0};
  }
  static Band diagonals(Matrix stored, Index below, Index above) {
    stored.offset += above, stored.columnStep -= 1;
    return {stored, below, above};
  }
  static Band diagonals(Matrix stored, cublasFillMode_t fill, Index more) {
    return fill == CUBLAS_FILL_MODE_UPPER ? diagonals(stored, 0, more) : diagonals(stored, more, 0);
  }
  template <class T> static Band packed(const T *data, cublasFillMode_t fill, Index order) {
    Band band = triangle(matrixOf(data, fill == CUBLAS_FILL_MODE_UPPER ? 0 : order), fill);
    band.columnGrowth = fill == CUBLAS_FILL_MODE_UPPER ? 1 : -1;
    return band;
  }

  Band mirrored(Mirror how) const { return {stored, below, above, rowGrowth, columnGrowth, how}; }
  Band with(cublasDiagType_t diagonal) const {
    return {stored, below, above, rowGrowth, columnGrowth, mirror, diagonal == CUBLAS_DIAG_UNIT};
  }
  Band after(cublasOperation_t operation) const {
    return operation ? Band{stored.after(operation), above, below, columnGrowth, rowGrowth, mirror, hasUnitDiagonal} : *this;
  }
  BOTH Band member(Index batch) const {
    return {stored.member(batch), below, above, rowGrowth, columnGrowth, mirror, hasUnitDiagonal};
  }
  bool isWholeTriangle() const { return !rowGrowth && !columnGrowth && std::max(below, above) == all; }

  BOTH bool has(Index row, Index column) const { return row - column <= below && column - row <= above; }
  BOTH Index at(Index row, Index column) const {
    return stored.at(row, column) + rowGrowth * (row * (row + 1) >> 1) + columnGrowth * (column * (column + 1) >> 1);
  }
  template <class T> BOTH T get(Index row, Index column) const {
    bool isMirrored = mirror != Mirror::None && !has(row, column);
    Index i = isMirrored ? column : row, j = isMirrored ? row : column;
    if (!has(i, j)) return T{};
    if (i == j && hasUnitDiagonal) return number<T>(1);
    T value = static_cast<const T *>(stored.data)[at(i, j)];
    if (mirror == Mirror::Hermitian && i == j) return number<T>(real(value));
    return conjugate(value, stored.isConjugated != (isMirrored && mirror == Mirror::Hermitian));
  }
};

// y = alpha A x + beta y for each of a batch, with A's m by n elements from (row, column) on.
template <class T> struct VectorProduct {
  Index m, n, count;
  Scalar<T> alpha, beta;
  Band a;
  Matrix x, y;
  Index row = 0, column = 0;
};
template <class T> void multiply(cudaStream_t stream, const VectorProduct<T> &product);

// B = inverse(A) B for each of a batch, where A is a triangle.
struct System {
  Index order, columns, count;
  Band a;
  Matrix b;
};
template <class T> void solve(cudaStream_t stream, const System &system);
template <class T> void solveOnCores(cudaStream_t stream, const System &system);

// C = alpha A + beta B for each of a batch. A matrix whose factor is zero is not read.
template <class T> struct Sum {
  Index m, n, count;
  Scalar<T> alpha;
  Matrix a;
  Scalar<T> beta;
  Matrix b, c;
};
template <class T> void add(cudaStream_t stream, const Sum<T> &sum);

template <class T> void assign(cudaStream_t stream, Index m, Index n, Index count, Matrix to, Matrix from, Scalar<T> factor = Scalar<T>::of(1)) {
  add<T>(stream, {m, n, count, factor, from, {}, from, to});
}

#define FOR_EACH_TYPE(MACRO) MACRO(float) MACRO(double) MACRO(float2) MACRO(double2)
