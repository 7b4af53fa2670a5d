// Level 3, and the products whose types are arguments. All reduce to `multiply` and `solve`.
#include "../common/kernels.h"
#include "mixed.h"

namespace {

using Fill = cublasFillMode_t;
using Operation = cublasOperation_t;
using Diagonal = cublasDiagType_t;
using Side = cublasSideMode_t;

template <class T>
void general(Call &call, Operation transa, Operation transb, Index m, Index n, Index k, Index count, const void *alpha, const void *beta,
             cudaDataType factors, Matrix a, Matrix b, Matrix c) {
  valid(isKnown(transa) && isKnown(transb) && m >= 0 && n >= 0 && k >= 0 && count >= 0);
  valid(holds(a.columnStep, transa ? k : m) && holds(b.columnStep, transb ? n : k) && holds(c.columnStep, m));
  if (m && n && count)
    multiply(call.stream, Product<T>{m, n, k, count, call.scalar<T>(alpha, factors), call.scalar<T>(beta, factors), a.after(transa), b.after(transb), c});
}

template <class T> using SumOf = std::conditional_t<std::is_same_v<T, __half>, float, T>;

template <class T>
void gemmStridedBatched(Call &call, Operation transa, Operation transb, Index m, Index n, Index k, const T *alpha, const T *a, Index lda, Index strideA,
                        const T *b, Index ldb, Index strideB, const T *beta, T *c, Index ldc, Index strideC, Index count) {
  general<SumOf<T>>(call, transa, transb, m, n, k, count, alpha, beta, typeOf<T>, matrixOf(a, lda, strideA), matrixOf(b, ldb, strideB), matrixOf(c, ldc, strideC));
}
template <class T>
void gemmBatched(Call &call, Operation transa, Operation transb, Index m, Index n, Index k, const T *alpha, const T *const *a, Index lda,
                 const T *const *b, Index ldb, const T *beta, T *const *c, Index ldc, Index count) {
  general<SumOf<T>>(call, transa, transb, m, n, k, count, alpha, beta, typeOf<T>, listOf(a, lda), listOf(b, ldb), listOf(c, ldc));
}
template <class T>
void gemm(Call &call, Operation transa, Operation transb, Index m, Index n, Index k, const T *alpha, const T *a, Index lda, const T *b, Index ldb,
          const T *beta, T *c, Index ldc) {
  gemmStridedBatched(call, transa, transb, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c, ldc, 0, 1);
}
void gemm3m(Call &call, auto... arguments) { gemm(call, arguments...); }

void mixed(Call &call, Operation transa, Operation transb, Index m, Index n, Index k, Index count, const void *alpha, const void *beta, Matrix a, Matrix b,
           Matrix c, cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
  valid((algorithm >= CUBLAS_GEMM_DEFAULT && algorithm <= CUBLAS_GEMM_ALGO23) ||
        (algorithm >= CUBLAS_GEMM_DEFAULT_TENSOR_OP && algorithm <= CUBLAS_GEMM_ALGO15_TENSOR_OP));
  supported(a.type == b.type);
  inComputeType(a.type, c.type, compute, [&]<class T>(T, cudaDataType factors) { general<T>(call, transa, transb, m, n, k, count, alpha, beta, factors, a, b, c); });
}
void GemmStridedBatchedEx(Call &call, Operation transa, Operation transb, Index m, Index n, Index k, const void *alpha, const void *a, cudaDataType aType,
                          Index lda, Index strideA, const void *b, cudaDataType bType, Index ldb, Index strideB, const void *beta, void *c,
                          cudaDataType cType, Index ldc, Index strideC, Index count, auto... how) {
  mixed(call, transa, transb, m, n, k, count, alpha, beta, Matrix::byColumns(a, aType, lda, strideA), Matrix::byColumns(b, bType, ldb, strideB),
        Matrix::byColumns(c, cType, ldc, strideC), how...);
}
void GemmBatchedEx(Call &call, Operation transa, Operation transb, Index m, Index n, Index k, const void *alpha, const void *a, cudaDataType aType, Index lda,
                   const void *b, cudaDataType bType, Index ldb, const void *beta, const void *c, cudaDataType cType, Index ldc, Index count, auto... how) {
  mixed(call, transa, transb, m, n, k, count, alpha, beta, Matrix::list(a, aType, lda), Matrix::list(b, bType, ldb), Matrix::list(c, cType, ldc), how...);
}
void GemmEx(Call &call, Operation transa, Operation transb, Index m, Index n, Index k, const void *alpha, const void *a, cudaDataType aType, Index lda,
            const void *b, cudaDataType bType, Index ldb, const void *beta, void *c, cudaDataType cType, Index ldc, auto... how) {
  GemmStridedBatchedEx(call, transa, transb, m, n, k, alpha, a, aType, lda, 0, b, bType, ldb, 0, beta, c, cType, ldc, 0, 1, how...);
}
template <class T>
void gemmEx(Call &call, Operation transa, Operation transb, Index m, Index n, Index k, const T *alpha, const void *a, cudaDataType aType, auto... rest) {
  supported(isComplex<T> == (aType == CUDA_C_32F));
  GemmEx(call, transa, transb, m, n, k, alpha, a, aType, rest..., CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

// The order of A, which stands on that side of an m by n matrix.
Index orderOn(Side side, Fill fill, Index m, Index n, Index lda, Index ldb) {
  Index order = side == CUBLAS_SIDE_LEFT ? m : n;
  valid(isKnown(side) && isKnown(fill) && m >= 0 && n >= 0 && holds(lda, order) && holds(ldb, m));
  return order;
}

template <class T> void multiplyBand(cudaStream_t stream, Side side, Index m, Index n, Scalar<T> alpha, Band a, Matrix b, Scalar<T> beta, Matrix c) {
  Index order = side == CUBLAS_SIDE_LEFT ? m : n;
  Scratch<T> room(stream, sizeOfAll(order, order));
  T *whole = room.get();
  each(stream, order, order, 1, [=] __device__(Index i, Index j, Index) { whole[i + j * order] = isZero(alpha.get()) ? T{} : a.get<T>(i, j); });
  Matrix square = matrixOf(whole, order);
  multiply(stream, side == CUBLAS_SIDE_LEFT ? Product<T>{m, n, m, 1, alpha, beta, square, b, c} : Product<T>{m, n, n, 1, alpha, beta, b, square, c});
}

template <class T>
void symm(Call &call, Side side, Fill fill, Index m, Index n, const T *alpha, const T *a, Index lda, const T *b, Index ldb, const T *beta, T *c, Index ldc,
          Mirror mirror = Mirror::Symmetric) {
  orderOn(side, fill, m, n, lda, std::min(ldb, ldc));
  if (m && n)
    multiplyBand(call.stream, side, m, n, call.scalar<T>(alpha), Band::triangle(matrixOf(a, lda), fill).mirrored(mirror), matrixOf(b, ldb),
                 call.scalar<T>(beta), matrixOf(c, ldc));
}
void hemm(Call &call, auto... arguments) { symm(call, arguments..., Mirror::Hermitian); }

template <class T>
void trmm(Call &call, Side side, Fill fill, Operation trans, Diagonal diagonal, Index m, Index n, const T *alpha, const T *a, Index lda, const T *b, Index ldb,
          T *c, Index ldc) {
  orderOn(side, fill, m, n, lda, std::min(ldb, ldc));
  valid(isKnown(trans) && isKnown(diagonal));
  if (!m || !n) return;
  Scratch<T> room(call.stream, b == c ? m * n : 0);
  Matrix given = b == c ? matrixOf(room.get(), m) : matrixOf(b, ldb);
  if (b == c) assign<T>(call.stream, m, n, 1, given, matrixOf(b, ldb));
  multiplyBand<T>(call.stream, side, m, n, call.scalar<T>(alpha), Band::triangle(matrixOf(a, lda), fill).with(diagonal).after(trans), given, {}, matrixOf(c, ldc));
}

template <class T> void solveOn(Call &call, Side side, Fill fill, Operation trans, Diagonal diagonal, Index m, Index n, const T *alpha, Matrix a, Matrix b, Index count) {
  orderOn(side, fill, m, n, a.columnStep, b.columnStep);
  valid(isKnown(trans) && isKnown(diagonal) && count >= 0);
  if (!m || !n || !count) return;
  Scalar<T> factor = call.scalar<T>(alpha);
  Band triangle = Band::triangle(a, fill).with(diagonal).after(trans);
  if (!factor.isKnownToBe(0))
    solve<T>(call.stream, side == CUBLAS_SIDE_LEFT ? System{m, n, count, triangle, b} : System{n, m, count, triangle.after(CUBLAS_OP_T), b.transposed()});
  // Last, so that a factor of zero on the device clears whatever A gave.
  if (!factor.isKnownToBe(1)) assign(call.stream, m, n, count, b, b, factor);
}
template <class T>
void trsm(Call &call, Side side, Fill fill, Operation trans, Diagonal diagonal, Index m, Index n, const T *alpha, const T *a, Index lda, T *b, Index ldb) {
  solveOn(call, side, fill, trans, diagonal, m, n, alpha, matrixOf(a, lda), matrixOf(b, ldb), 1);
}
template <class T>
void trsmBatched(Call &call, Side side, Fill fill, Operation trans, Diagonal diagonal, Index m, Index n, const T *alpha, const T *const *a, Index lda,
                 T *const *b, Index ldb, Index count) {
  solveOn(call, side, fill, trans, diagonal, m, n, alpha, listOf(a, lda), listOf(b, ldb), count);
}

// A product that changes one triangle of C. Only the blocks on the diagonal are computed in excess.
template <class T> void multiplyTriangle(cudaStream_t stream, Product<T> whole, Fill fill, bool isHermitian) {
  constexpr Index panel = 256;
  Scratch<T> room(stream, panel * panel);
  for (Index first = 0; first < whole.n; first += panel) {
    Index width = std::min(panel, whole.n - first);
    Matrix b = whole.b.from(0, first), square = matrixOf(room.get(), width);
    multiply(stream, Product<T>{width, width, whole.k, 1, whole.alpha, {}, whole.a.from(first, 0), b, square});
    Band c = Band::triangle(whole.c.from(first, first), fill).mirrored(isHermitian ? Mirror::Hermitian : Mirror::Symmetric);
    each(stream, width, width, 1, [=, factor = whole.beta] __device__(Index i, Index j, Index) {
      if (!c.has(i, j)) return;
      T beta = factor.get(), value = isZero(beta) ? square.get<T>(i, j) : square.get<T>(i, j) + beta * c.get<T>(i, j);
      c.stored.set(i, j, isHermitian && i == j ? number<T>(real(value)) : value);
    });
    Index top = fill == CUBLAS_FILL_MODE_UPPER ? 0 : first + width, height = top ? whole.n - top : first;
    multiply(stream, Product<T>{height, width, whole.k, 1, whole.alpha, whole.beta, whole.a.from(top, 0), b, whole.c.from(top, first)});
  }
}

template <class T>
void updateTriangle(Call &call, bool isHermitian, bool isTwice, Fill fill, Operation trans, Index n, Index k, const auto *alpha, const T *a, Index lda,
                    const T *b, Index ldb, const auto *beta, T *c, Index ldc) {
  valid(isKnown(fill) && isKnown(trans) && n >= 0 && k >= 0 && holds(std::min(lda, ldb), trans ? k : n) && holds(ldc, n));
  if (!n) return;
  Operation mirror = isHermitian ? CUBLAS_OP_C : CUBLAS_OP_T, first = trans ? mirror : CUBLAS_OP_N;
  Matrix left = matrixOf(a, lda).after(first), right = matrixOf(b, ldb).after(first), result = matrixOf(c, ldc);
  Scalar<T> factor = call.scalar<T>(alpha);
  multiplyTriangle<T>(call.stream, {n, n, k, 1, factor, call.scalar<T>(beta), left, right.after(mirror), result}, fill, isHermitian);
  if (isTwice)
    multiplyTriangle<T>(call.stream, {n, n, k, 1, isHermitian ? factor.conjugated() : factor, Scalar<T>::of(1), right, left.after(mirror), result}, fill, isHermitian);
}
void syrkx(Call &call, auto... arguments) { updateTriangle(call, false, false, arguments...); }
void herkx(Call &call, auto... arguments) { updateTriangle(call, true, false, arguments...); }
void syr2k(Call &call, auto... arguments) { updateTriangle(call, false, true, arguments...); }
void her2k(Call &call, auto... arguments) { updateTriangle(call, true, true, arguments...); }
void syrk(Call &call, Fill fill, Operation trans, Index n, Index k, const auto *alpha, const auto *a, Index lda, auto... result) {
  syrkx(call, fill, trans, n, k, alpha, a, lda, a, lda, result...);
}
void herk(Call &call, Fill fill, Operation trans, Index n, Index k, const auto *alpha, const auto *a, Index lda, auto... result) {
  herkx(call, fill, trans, n, k, alpha, a, lda, a, lda, result...);
}

template <class T>
void geam(Call &call, Operation transa, Operation transb, Index m, Index n, const T *alpha, const T *a, Index lda, const T *beta, const T *b, Index ldb, T *c, Index ldc) {
  valid(isKnown(transa) && isKnown(transb) && m >= 0 && n >= 0 && holds(lda, transa ? n : m) && holds(ldb, transb ? n : m) && holds(ldc, m));
  if (!m || !n) return;
  valid((a != c || (!transa && lda == ldc)) && (b != c || (!transb && ldb == ldc)));
  add<T>(call.stream, {m, n, 1, call.scalar<T>(alpha), matrixOf(a, lda).after(transa), call.scalar<T>(beta), matrixOf(b, ldb).after(transb), matrixOf(c, ldc)});
}

template <class T> void diagonalProduct(cudaStream_t stream, bool isLeft, Index m, Index n, Matrix a, Matrix x, Matrix c) {
  each(stream, m, n, 1, [=] __device__(Index i, Index j, Index) { c.set(i, j, a.get<T>(i, j) * x.get<T>(isLeft ? i : j)); });
}
template <class T> void dgmm(Call &call, Side side, Index m, Index n, const T *a, Index lda, const T *x, Index incx, T *c, Index ldc) {
  valid(isKnown(side) && m >= 0 && n >= 0 && holds(std::min(lda, ldc), m));
  bool isLeft = side == CUBLAS_SIDE_LEFT;
  diagonalProduct<T>(call.stream, isLeft, m, n, matrixOf(a, lda), vectorOf(x, isLeft ? m : n, incx), matrixOf(c, ldc));
}

} // namespace

#include <definitions/level-3.h>
