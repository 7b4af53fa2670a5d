// Products and triangular systems on the CPU back end. Its threads share the tiles, and give each to
// OpenBLAS, whose own threads would compete with them.
#include "blas.h"

#include <cblas.h>

#include <bit>
#include <numeric>
#include <optional>
#include <tuple>

// The link puts this in the place of OpenBLAS's own, so that it starts no threads.
extern "C" int __wrap_openblas_num_threads_env() { return 1; }

namespace {

// Fewer multiplications than this do not pay for waking a thread.
constexpr double leastShare = 1 << 17;
// Operands that OpenBLAS cannot read are converted in pieces of this size. So many products of
// bytes have an exact sum in a float.
constexpr Index piece = 512;

template <class T> struct Operand {
  const T *data;
  CBLAS_TRANSPOSE operation;
  int leading;
  bool isByRows() const { return operation == CblasTrans || operation == CblasConjTrans; }
};

template <class T> std::optional<Operand<T>> asItIs(const Matrix &matrix, Index rows, Index columns) {
  if (matrix.type != typeOf<T> || std::max(matrix.rowStep, matrix.columnStep) > INT32_MAX) return {};
  const T *data = static_cast<const T *>(matrix.data) + matrix.offset;
  bool isConjugated = isComplex<T> && matrix.isConjugated;
  if (matrix.rowStep == 1 && matrix.columnStep >= rows) return {{data, isConjugated ? CblasConjNoTrans : CblasNoTrans, int(matrix.columnStep)}};
  if (matrix.columnStep == 1 && matrix.rowStep >= columns) return {{data, isConjugated ? CblasConjTrans : CblasTrans, int(matrix.rowStep)}};
  return {};
}

// CBLAS takes a complex factor by its address.
template <class T> auto factor(const T &value) {
  if constexpr (isComplex<T>) return &value;
  else return value;
}
template <class T> auto routine(auto... ofEachType) {
  return std::get<2 * isComplex<T> + (sizeof(Real<T>) == 8)>(std::tuple(ofEachType...));
}

template <class T> void gemm(int m, int n, int k, T alpha, Operand<T> a, Operand<T> b, T beta, T *c, int ldc) {
  // For one column, packing A would cost more than the product.
  if (n == 1 && (b.operation == CblasNoTrans || b.operation == CblasTrans)) {
    if (isZero(beta)) std::fill_n(c, m, T{});
    return routine<T>(cblas_sgemv, cblas_dgemv, cblas_cgemv, cblas_zgemv)(
        CblasColMajor, a.operation, a.isByRows() ? k : m, a.isByRows() ? m : k, factor(alpha), a.data, a.leading, b.data,
        b.isByRows() ? b.leading : 1, factor(beta), c, 1);
  }
  routine<T>(cblas_sgemm, cblas_dgemm, cblas_cgemm, cblas_zgemm)(CblasColMajor, a.operation, b.operation, m, n, k, factor(alpha),
                                                                 a.data, a.leading, b.data, b.leading, factor(beta), c, ldc);
}

#ifdef __x86_64__
#define FOR_EACH_PROCESSOR __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define FOR_EACH_PROCESSOR
#endif

FOR_EACH_PROCESSOR void widen(const void *from, cudaDataType type, Index first, Index count, float *to) {
  if (type == CUDA_R_16F)
    for (Index i = 0; i < count; i++) to[i] = static_cast<const _Float16 *>(from)[first + i];
  else if (type == CUDA_R_16BF)
    for (Index i = 0; i < count; i++) to[i] = std::bit_cast<float>(uint32_t(static_cast<const uint16_t *>(from)[first + i]) << 16);
  else
    for (Index i = 0; i < count; i++) to[i] = load<float>(from, type, first + i);
}

template <class T> void convert(const Matrix &matrix, Index rows, Index columns, T *to) {
  for (Index j = 0; j < columns; j++, to += rows) {
    if constexpr (std::is_same_v<T, float>)
      if (matrix.rowStep == 1) {
        widen(matrix.data, matrix.type, matrix.at(0, j), rows, to);
        continue;
      }
    for (Index i = 0; i < rows; i++) to[i] = matrix.get<T>(i, j);
  }
}

template <class T> Operand<T> converted(const Matrix &matrix, Index rows, Index columns, T *room) {
  if (auto operand = asItIs<T>(matrix, rows, columns)) return *operand;
  if (matrix.rowStep != 1 && matrix.columnStep == 1) {
    convert(matrix.transposed(), columns, rows, room);
    return {room, CblasTrans, int(columns)};
  }
  convert(matrix, rows, columns, room);
  return {room, CblasNoTrans, int(rows)};
}

template <class T> void multiplyPiece(Index m, Index n, Index k, T alpha, Matrix a, Matrix b, T beta, Matrix c) {
  using Wide = std::conditional_t<std::is_integral_v<T>, float, T>;
  Wide left[piece * piece], right[piece * piece], part[piece * piece];
  T sums[piece * piece];
  std::fill_n(sums, m * n, T{});
  for (Index level = 0; level < k; level += piece) {
    Index depth = std::min(piece, k - level);
    auto first = converted(a.from(0, level), m, depth, left), second = converted(b.from(level, 0), depth, n, right);
    if constexpr (std::is_integral_v<T>) {
      gemm<float>(m, n, depth, 1, first, second, 0, part, m);
      for (Index i = 0; i < m * n; i++) sums[i] += int(part[i]);
    } else {
      gemm(m, n, depth, number<T>(1), first, second, number<T>(1), sums, m);
    }
  }
  for (Index j = 0; j < n; j++)
    for (Index i = 0; i < m; i++) c.update(i, j, alpha * sums[i + j * m], beta);
}

template <class T> struct Tiles {
  Product<T> whole;
  Index height, width;

  Index inBatch() const { return partsOf(whole.m, height) * partsOf(whole.n, width); }

  void run(Index tile) const {
    Index batch = tile / inBatch(), down = partsOf(whole.m, height);
    Index top = tile % down * height, start = tile % inBatch() / down * width;
    Index m = std::min(height, whole.m - top), n = std::min(width, whole.n - start);
    T alpha = whole.alpha.get(), beta = whole.beta.get();
    Index k = isZero(alpha) ? 0 : whole.k;
    Matrix c = whole.c.member(batch).from(top, start);
    Matrix a = k ? whole.a.member(batch).from(top, 0) : c, b = k ? whole.b.member(batch).from(0, start) : c;
    if constexpr (!std::is_integral_v<T>) {
      auto first = asItIs<T>(a, m, k), second = asItIs<T>(b, k, n), result = asItIs<T>(c, m, n);
      if (k && first && second && result && !result->isByRows() && std::max({m, n, k}) <= INT32_MAX)
        return gemm(m, n, k, alpha, *first, *second, beta, const_cast<T *>(result->data), result->leading);
    }
    for (Index j = 0; j < n; j += piece)
      for (Index i = 0; i < m; i += piece)
        multiplyPiece(std::min(piece, m - i), std::min(piece, n - j), k, alpha, a.from(i, 0), b.from(0, j), beta, c.from(i, j));
  }
};

// Into how many parts to divide each of a batch.
Index partsFor(double multiplications, Index count) {
  Index cores = hipspvHostCores();
  return std::clamp<double>(multiplications / leastShare, 1, count < 4 * cores ? cores / std::gcd(cores, count) : 1);
}

template <class T> struct Columns {
  System whole;
  Index width;

  void run(Index part) const {
    Index parts = partsOf(whole.columns, width), start = part % parts * width;
    Index columns = std::min(width, whole.columns - start);
    auto a = *asItIs<T>(whole.a.stored.member(part / parts), whole.order, whole.order);
    auto b = *asItIs<T>(whole.b.member(part / parts).from(0, start), whole.order, columns);
    // CBLAS takes both matrices in B's order, and names the triangle as it is stored.
    bool isAcross = a.isByRows() != b.isByRows(), isConjugated = isComplex<T> && whole.a.stored.isConjugated;
    auto operation = isAcross ? (isConjugated ? CblasConjTrans : CblasTrans) : (isConjugated ? CblasConjNoTrans : CblasNoTrans);
    routine<T>(cblas_strsm, cblas_dtrsm, cblas_ctrsm, cblas_ztrsm)(
        b.isByRows() ? CblasRowMajor : CblasColMajor, CblasLeft, (whole.a.above == 0) != isAcross ? CblasLower : CblasUpper, operation,
        whole.a.hasUnitDiagonal ? CblasUnit : CblasNonUnit, whole.order, columns, factor(number<T>(1)), a.data, a.leading,
        const_cast<T *>(b.data), b.leading);
  }
};

} // namespace

template <class T> void multiplyOnCores(cudaStream_t stream, const Product<T> &product) {
  // A product with one column is bound by memory, and so costs more for each multiplication.
  Index parts = partsFor(double(product.m) * std::max<Index>(product.n, 4) * product.k, product.count);
  // Of the ways to cut C, this leaves the least of A and B for each tile to read.
  Tiles<T> best{product, product.m, product.n};
  for (Index down = 1; down <= parts; down++) {
    Index height = std::min(product.m, partsOf(product.m, 16 * down) * 16), width = partsOf(product.n, parts / down);
    if (parts % down == 0 && height + width < best.height + best.width) best.height = height, best.width = width;
  }
  runOnCores(stream, "cublas gemm", best.inBatch() * product.count, best);
}

template <class T> void solveOnCores(cudaStream_t stream, const System &system) {
  Index width = partsOf(system.columns, partsFor(0.5 * system.order * system.order * system.columns, system.count));
  runOnCores(stream, "cublas trsm", partsOf(system.columns, width) * system.count, Columns<T>{system, width});
}

#define INSTANTIATE(T)                                                                                                     \
  template void multiplyOnCores(cudaStream_t, const Product<T> &);                                                         \
  template void solveOnCores<T>(cudaStream_t, const System &);
FOR_EACH_TYPE(INSTANTIATE)
template void multiplyOnCores(cudaStream_t, const Product<int> &);
