// LU and QR factors of many small matrices.
#include "../common/kernels.h"
#include "blas.h"

namespace {

// A block takes one matrix, and its threads share the rows.
template <class T> __global__ void factorLu(int n, T *const *matrices, Index lda, int *pivots, int *info) {
  T *a = matrices[blockIdx.x];
  int singular = 0;
  for (int j = 0; j < n; j++) {
    T *column = a + j * lda;
    int best = j;
    for (int i = j + 1; pivots && i < n; i++)
      if (magnitude(column[i]) > magnitude(column[best])) best = i;
    T pivot = column[best];
    __syncthreads();
    if (pivots && threadIdx.x == 0) pivots[Index(blockIdx.x) * n + j] = best + 1;
    for (int other = threadIdx.x; best != j && other < n; other += blockDim.x) {
      T held = a[j + other * lda];
      a[j + other * lda] = a[best + other * lda], a[best + other * lda] = held;
    }
    __syncthreads();
    if (isZero(pivot) && !singular) singular = j + 1;
    for (int i = j + 1 + threadIdx.x; !isZero(pivot) && i < n; i += blockDim.x) {
      T factor = column[i] / pivot;
      column[i] = factor;
      for (int other = j + 1; other < n; other++) a[i + other * lda] = a[i + other * lda] - factor * a[j + other * lda];
    }
    __syncthreads();
  }
  if (threadIdx.x == 0 && info) info[blockIdx.x] = singular;
}

template <class T> void getrfBatched(Call &call, int n, T *const *a, int lda, int *pivots, int *info, int count) {
  valid(n >= 0 && count >= 0 && holds(lda, n));
  if (n && count) launch(call.stream, factorLu<T>, count, n > 64 ? 256 : 32, n, a, lda, pivots, info);
}

template <class T> void exchangeRows(cudaStream_t stream, Index n, Index columns, Index count, const int *pivots, Matrix matrices, bool isUndone) {
  if (pivots)
    each(stream, columns * count, [=] __device__(Index index) {
      Matrix b = matrices.member(index / columns).from(0, index % columns);
      for (Index step = 0; step < n; step++) {
        Index i = isUndone ? n - 1 - step : step, other = pivots[index / columns * n + i] - 1;
        T held = b.get<T>(i);
        b.set(i, 0, b.get<T>(other)), b.set(other, 0, held);
      }
    });
}

template <class T> void solveLu(cudaStream_t stream, cublasOperation_t trans, Index n, Index columns, Index count, Matrix a, const int *pivots, Matrix b) {
  Band lower = Band::triangle(a, CUBLAS_FILL_MODE_LOWER).with(CUBLAS_DIAG_UNIT).after(trans);
  Band upper = Band::triangle(a, CUBLAS_FILL_MODE_UPPER).after(trans);
  if (!trans) exchangeRows<T>(stream, n, columns, count, pivots, b, false);
  solve<T>(stream, {n, columns, count, trans ? upper : lower, b});
  solve<T>(stream, {n, columns, count, trans ? lower : upper, b});
  if (trans) exchangeRows<T>(stream, n, columns, count, pivots, b, true);
}

// As LAPACK does, gives minus the place of the first wrong argument.
void reportArguments(int *info, std::initializer_list<std::pair<int, bool>> checks) {
  valid(info);
  auto wrong = std::ranges::find(checks, false, &std::pair<int, bool>::second);
  *info = wrong == checks.end() ? 0 : -wrong->first;
  valid(*info == 0);
}

template <class T>
void getrsBatched(Call &call, cublasOperation_t trans, int n, int columns, const T *const *a, int lda, const int *pivots, T *const *b, int ldb, int *info, int count) {
  reportArguments(info, {{1, isKnown(trans)}, {2, n >= 0}, {3, columns >= 0}, {5, holds(lda, n)}, {8, holds(ldb, n)}, {10, count >= 0}});
  solveLu<T>(call.stream, trans, n, columns, count, listOf(a, lda), pivots, listOf(b, ldb));
}

template <class T> void findZeroOnDiagonal(cudaStream_t stream, int n, Matrix a, int *info, int count) {
  if (info)
    each(stream, count, [=] __device__(Index batch) {
      int i = 0;
      while (i < n && !isZero(a.member(batch).get<T>(i, i))) i++;
      info[batch] = i < n ? i + 1 : 0;
    });
}

template <class T> void getriBatched(Call &call, int n, const T *const *a, int lda, const int *pivots, T *const *c, int ldc, int *info, int count) {
  valid(n >= 0 && count >= 0 && holds(std::min(lda, ldc), n));
  each(call.stream, n, n, count, [=] __device__(Index i, Index j, Index batch) { c[batch][i + j * ldc] = number<T>(i == j); });
  solveLu<T>(call.stream, CUBLAS_OP_N, n, n, count, listOf(a, lda), pivots, listOf(c, ldc));
  findZeroOnDiagonal<T>(call.stream, n, listOf(a, lda), info, count);
}

// Householder's reflections, which are applied to the `extra` columns of B too.
template <class T> void factorQr(cudaStream_t stream, int m, int n, T *const *matrices, Index lda, T *const *taus, int extra, T *const *b, Index ldb, int count) {
  each(stream, count, [=] __device__(Index batch) {
    T *a = matrices[batch];
    for (int j = 0; j < min(m, n); j++) {
      T *column = a + j * lda, first = column[j], tau{};
      Real<T> rest = 0;
      for (int i = j + 1; i < m; i++) rest = hypot(rest, modulus(column[i]));
      if (rest != 0 || imaginary(first) != 0) {
        T beta = number<T>(-copysign(hypot(modulus(first), rest), real(first)));
        tau = (beta - first) / beta, column[j] = beta;
        for (int i = j + 1; i < m; i++) column[i] = column[i] / (first - beta);
      }
      if (taus) taus[batch][j] = tau;
      for (int k = j + 1; k < n + extra; k++) {
        T *other = k < n ? a + k * lda : b[batch] + (k - n) * ldb, share = other[j];
        for (int i = j + 1; i < m; i++) share = share + conjugate(column[i]) * other[i];
        share = conjugate(tau) * share, other[j] = other[j] - share;
        for (int i = j + 1; i < m; i++) other[i] = other[i] - share * column[i];
      }
    }
  });
}

template <class T> void geqrfBatched(Call &call, int m, int n, T *const *a, int lda, T *const *taus, int *info, int count) {
  reportArguments(info, {{1, m >= 0}, {2, n >= 0}, {4, holds(lda, m)}, {7, count >= 0}});
  if (m && n) factorQr<T>(call.stream, m, n, a, lda, taus, 0, nullptr, 0, count);
}

template <class T>
void gelsBatched(Call &call, cublasOperation_t trans, int m, int n, int columns, T *const *a, int lda, T *const *c, int ldc, int *info, int *deviceInfo, int count) {
  reportArguments(info, {{1, isKnown(trans)}, {2, m >= 0}, {3, n >= 0}, {4, columns >= 0}, {6, holds(lda, m)}, {8, holds(ldc, m)}, {11, count >= 0}});
  supported(!trans && m >= n);
  if (!n || !columns) return;
  factorQr<T>(call.stream, m, n, a, lda, nullptr, columns, c, ldc, count);
  solve<T>(call.stream, {n, columns, count, Band::triangle(listOf(a, lda), CUBLAS_FILL_MODE_UPPER), listOf(c, ldc)});
  findZeroOnDiagonal<T>(call.stream, n, listOf(a, lda), deviceInfo, count);
}

} // namespace

#include <definitions/factors.h>
