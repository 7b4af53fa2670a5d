// Level 2: a matrix and vectors. Every way to store the matrix becomes a `Band`.
#include "../common/kernels.h"
#include "blas.h"

namespace {

using Fill = cublasFillMode_t;
using Operation = cublasOperation_t;
using Diagonal = cublasDiagType_t;

template <class T> constexpr Mirror selfAdjoint = isComplex<T> ? Mirror::Hermitian : Mirror::Symmetric;

template <class T> Band triangle(Fill fill, Index n, const T *a, Index lda) {
  valid(isKnown(fill) && n >= 0 && holds(lda, n));
  return Band::triangle(matrixOf(a, lda), fill);
}
template <class T> Band band(Fill fill, Index n, Index k, const T *a, Index lda) {
  valid(isKnown(fill) && n >= 0 && k >= 0 && lda > k);
  return Band::diagonals(matrixOf(a, lda), fill, k);
}
template <class T> Band packed(Fill fill, Index n, const T *a) {
  valid(isKnown(fill) && n >= 0);
  return Band::packed(a, fill, n);
}

template <class T>
void general(Call &call, Operation trans, Index m, Index n, const T *alpha, Matrix a, const void *x, Index incx, Index stridex, const T *beta,
             void *y, Index incy, Index stridey, Index count) {
  valid(isKnown(trans) && m >= 0 && n >= 0 && count >= 0 && holds(a.columnStep, m) && incx && incy);
  if (!m || !n || !count) return;
  if (trans) std::swap(m, n);
  Matrix given = Matrix::vector(x, a.type, n, incx, stridex), result = Matrix::vector(y, a.type, m, incy, stridey);
  given.isList = result.isList = a.isList;
  multiply(call.stream, Product<T>{m, 1, n, count, call.scalar<T>(alpha), call.scalar<T>(beta), a.after(trans), given, result});
}
template <class T>
void gemv(Call &call, Operation trans, Index m, Index n, const T *alpha, const T *a, Index lda, const T *x, Index incx, const T *beta, T *y, Index incy) {
  general(call, trans, m, n, alpha, matrixOf(a, lda), x, incx, 0, beta, y, incy, 0, 1);
}
template <class T>
void gemvBatched(Call &call, Operation trans, Index m, Index n, const T *alpha, const T *const *a, Index lda, const T *const *x, Index incx,
                 const T *beta, T *const *y, Index incy, Index count) {
  general(call, trans, m, n, alpha, listOf(a, lda), x, incx, 0, beta, const_cast<T **>(y), incy, 0, count);
}
template <class T>
void gemvStridedBatched(Call &call, Operation trans, Index m, Index n, const T *alpha, const T *a, Index lda, Index strideA, const T *x, Index incx,
                        Index stridex, const T *beta, T *y, Index incy, Index stridey, Index count) {
  general(call, trans, m, n, alpha, matrixOf(a, lda, strideA), x, incx, stridex, beta, y, incy, stridey, count);
}

template <class T> void timesVector(Call &call, Index m, Index n, const T *alpha, Band a, const T *x, Index incx, const T *beta, T *y, Index incy) {
  valid(incx && incy);
  if (m && n)
    multiply(call.stream, VectorProduct<T>{m, n, 1, call.scalar<T>(alpha), call.scalar<T>(beta), a, vectorOf(x, n, incx), vectorOf(y, m, incy)});
}
template <class T> void gbmv(Call &call, Operation trans, Index m, Index n, Index kl, Index ku, const T *alpha, const T *a, Index lda, auto... vectors) {
  valid(isKnown(trans) && m >= 0 && n >= 0 && kl >= 0 && ku >= 0 && lda > kl + ku);
  timesVector(call, trans ? n : m, trans ? m : n, alpha, Band::diagonals(matrixOf(a, lda), kl, ku).after(trans), vectors...);
}
template <class T> void symv(Call &call, Fill fill, Index n, const T *alpha, const T *a, Index lda, auto... vectors) {
  timesVector(call, n, n, alpha, triangle(fill, n, a, lda).mirrored(Mirror::Symmetric), vectors...);
}
template <class T> void hemv(Call &call, Fill fill, Index n, const T *alpha, const T *a, Index lda, auto... vectors) {
  timesVector(call, n, n, alpha, triangle(fill, n, a, lda).mirrored(Mirror::Hermitian), vectors...);
}
template <class T> void bmv(Call &call, Fill fill, Index n, Index k, const T *alpha, const T *a, Index lda, auto... vectors) {
  timesVector(call, n, n, alpha, band(fill, n, k, a, lda).mirrored(selfAdjoint<T>), vectors...);
}
template <class T> void pmv(Call &call, Fill fill, Index n, const T *alpha, const T *a, auto... vectors) {
  timesVector(call, n, n, alpha, packed(fill, n, a).mirrored(selfAdjoint<T>), vectors...);
}

enum Direction { Times, Over };

template <class T> void triangular(Call &call, Direction direction, Band a, Operation trans, Diagonal diagonal, Index n, T *x, Index incx) {
  valid(isKnown(trans) && isKnown(diagonal) && incx);
  a = a.with(diagonal).after(trans);
  if (direction == Over) return solve<T>(call.stream, {n, 1, 1, a, vectorOf(x, n, incx)});
  Scratch<T> room(call.stream, n);
  assign<T>(call.stream, n, 1, 1, vectorOf(room.get(), n, 1), vectorOf(x, n, incx));
  multiply(call.stream, VectorProduct<T>{n, n, 1, Scalar<T>::of(1), {}, a, vectorOf(room.get(), n, 1), vectorOf(x, n, incx)});
}

#define TRIANGULAR(ending, direction)                                                                                                    \
  void tr##ending(Call &call, Fill fill, Operation trans, Diagonal diagonal, Index n, const auto *a, Index lda, auto *x, Index incx) {    \
    triangular(call, direction, triangle(fill, n, a, lda), trans, diagonal, n, x, incx);                                                 \
  }                                                                                                                                      \
  void tb##ending(Call &call, Fill fill, Operation trans, Diagonal diagonal, Index n, Index k, const auto *a, Index lda, auto *x, Index incx) { \
    triangular(call, direction, band(fill, n, k, a, lda), trans, diagonal, n, x, incx);                                                  \
  }                                                                                                                                      \
  void tp##ending(Call &call, Fill fill, Operation trans, Diagonal diagonal, Index n, const auto *a, auto *x, Index incx) {               \
    triangular(call, direction, packed(fill, n, a), trans, diagonal, n, x, incx);                                                        \
  }
TRIANGULAR(mv, Times)
TRIANGULAR(sv, Over)

// Adds alpha x y to A, and with `isTwice` its mirror image too.
template <class T> void update(cudaStream_t stream, Index m, Index n, Scalar<T> factor, Matrix x, Matrix y, Band a, bool isTwice) {
  each(stream, m, n, 1, [=] __device__(Index i, Index j, Index) {
    T alpha = factor.get();
    if (!a.has(i, j) || isZero(alpha)) return;
    bool isHermitian = a.mirror == Mirror::Hermitian;
    T &element = static_cast<T *>(a.stored.data)[a.at(i, j)];
    T value = element + alpha * x.get<T>(i) * conjugate(y.get<T>(j), isHermitian);
    if (isTwice) value = value + conjugate(alpha * x.get<T>(j), isHermitian) * y.get<T>(i);
    element = isHermitian && i == j ? number<T>(real(value)) : value;
  });
}

template <class T> void ger(Call &call, Index m, Index n, const T *alpha, const T *x, Index incx, const T *y, Index incy, T *a, Index lda, bool conjugates = false) {
  valid(m >= 0 && n >= 0 && incx && incy && holds(lda, m));
  if (m && n) update(call.stream, m, n, call.scalar<T>(alpha), vectorOf(x, m, incx), vectorOf(y, n, incy).conjugated(conjugates), {matrixOf(a, lda)}, false);
}
void geru(Call &call, auto... arguments) { ger(call, arguments...); }
void gerc(Call &call, auto... arguments) { ger(call, arguments..., true); }

template <class T> void updateMirrored(Call &call, Index n, const auto *alpha, const T *x, Index incx, const T *y, Index incy, Band a, Mirror mirror, bool isTwice) {
  valid(incx && incy);
  if (n) update(call.stream, n, n, call.scalar<T>(alpha), vectorOf(x, n, incx), vectorOf(y, n, incy), a.mirrored(mirror), isTwice);
}
void syr(Call &call, Fill fill, Index n, const auto *alpha, const auto *x, Index incx, auto *a, Index lda) {
  updateMirrored(call, n, alpha, x, incx, x, incx, triangle(fill, n, a, lda), Mirror::Symmetric, false);
}
void her(Call &call, Fill fill, Index n, const auto *alpha, const auto *x, Index incx, auto *a, Index lda) {
  updateMirrored(call, n, alpha, x, incx, x, incx, triangle(fill, n, a, lda), Mirror::Hermitian, false);
}
template <class T> void pr(Call &call, Fill fill, Index n, const auto *alpha, const T *x, Index incx, T *a) {
  updateMirrored(call, n, alpha, x, incx, x, incx, packed(fill, n, a), selfAdjoint<T>, false);
}
void syr2(Call &call, Fill fill, Index n, const auto *alpha, const auto *x, Index incx, const auto *y, Index incy, auto *a, Index lda) {
  updateMirrored(call, n, alpha, x, incx, y, incy, triangle(fill, n, a, lda), Mirror::Symmetric, true);
}
void her2(Call &call, Fill fill, Index n, const auto *alpha, const auto *x, Index incx, const auto *y, Index incy, auto *a, Index lda) {
  updateMirrored(call, n, alpha, x, incx, y, incy, triangle(fill, n, a, lda), Mirror::Hermitian, true);
}
template <class T> void pr2(Call &call, Fill fill, Index n, const T *alpha, const T *x, Index incx, const T *y, Index incy, T *a) {
  updateMirrored(call, n, alpha, x, incx, y, incy, packed(fill, n, a), selfAdjoint<T>, true);
}

} // namespace

#include <definitions/level-2.h>
