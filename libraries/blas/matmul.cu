// cuBLASLt's product: `multiply`, then one kernel for all that follows it.
#include "../common/kernels.h"
#include "descriptions.h"
#include "mixed.h"

#include <cuda_fp8.h>

#include <array>

namespace {

// The bits of an epilogue's code.
constexpr int Relu = 2, Bias = 4, BiasGradient = 16, Gelu = 32, GeluGradient = 64, Auxiliary = 128;

BOTH bool isByteFloat(cudaDataType type) { return type == CUDA_R_8F_E4M3 || type == CUDA_R_8F_E5M2; }
BOTH __nv_fp8_interpretation_t formatOf(cudaDataType type) { return type == CUDA_R_8F_E4M3 ? __NV_E4M3 : __NV_E5M2; }

// CUDA's GELU is this approximation. It is written with a logistic function, which is half of 1 + tanh.
template <class T> __device__ T geluGate(T x) { return 1 / (1 + exp(T(-1.5957691216057308) * (x + T(0.044715) * x * x * x))); }
template <class T> __device__ T geluSlope(T x) {
  T gate = geluGate(x);
  return gate + x * gate * (1 - gate) * T(1.5957691216057308) * (1 + T(3 * 0.044715) * x * x);
}

struct Problem {
  Matmul how;
  Index m, n, k, count;
  Matrix a, b, c, d, bias, auxiliary;

  Problem(cublasLtMatmulDesc_t operation, const std::array<std::pair<const void *, cublasLtMatrixLayout_t>, 4> &given) : how(contents<Matmul>(operation)) {
    const Layout &result = contents<Layout>(given[3].second), &first = contents<Layout>(given[0].second);
    valid(isKnown(how.transa) && isKnown(how.transb) && unsigned(how.pointerMode) <= CUBLASLT_POINTER_MODE_DEVICE);
    m = result.rows, n = result.columns, k = how.transa ? first.rows : first.columns, count = result.count;
    a = view(given[0], how.transa, m, k), b = view(given[1], how.transb, k, n), c = view(given[2], CUBLAS_OP_N, m, n), d = view(given[3], CUBLAS_OP_N, m, n);
    cudaDataType wide = isByteFloat(d.type) ? c.type : d.type, usual = isByteFloat(a.type) && wide == CUDA_R_32F ? CUDA_R_16BF : wide;
    bias = Matrix::vector(how.bias, how.biasType < 0 ? usual : cudaDataType(how.biasType), std::max(m, n), 1, how.biasStep);
    auxiliary = Matrix::byColumns(how.auxiliary, wide, how.auxiliaryLeading, how.auxiliaryStep);
  }

  Matrix view(std::pair<const void *, cublasLtMatrixLayout_t> given, cublasOperation_t operation, Index rows, Index columns) const {
    const Layout &layout = contents<Layout>(given.second);
    if (operation) std::swap(rows, columns);
    valid(rows >= 0 && columns >= 0 && count >= 0 && layout.rows == rows && layout.columns == columns && (layout.count == count || layout.count == 1));
    supported(unsigned(layout.order) <= CUBLASLT_ORDER_ROW);
    valid(layout.leading >= (layout.order == CUBLASLT_ORDER_ROW ? columns : rows));
    return Matrix::byColumns(given.first, layout.type, layout.leading, layout.count == count ? layout.batchStep : 0).after(layout.order).after(operation);
  }

  // Calls `body` with a number of the type that holds the sums, if the types go together.
  void dispatch(auto body) const {
    bool hasBytes = isByteFloat(a.type) && isByteFloat(b.type);
    supported(hasBytes ? isShortFloat(c.type) || c.type == CUDA_R_32F : a.type == b.type);
    supported(c.type == d.type || (hasBytes && isByteFloat(d.type)));
    constexpr int known[] = {1, 2, 4, 6, 32, 36, 160, 164, 192, 208, 256, 512};
    supported(std::ranges::count(known, how.epilogue));
    inComputeType(hasBytes ? c.type : a.type, c.type, how.computeType, [&]<class T>(T sum, cudaDataType factors) {
      supported(how.scaleType == factors);
      bool suitsBias = bias.type == typeOf<T> || (typeOf<T> == CUDA_R_32F && isShortFloat(bias.type));
      supported(how.epilogue == CUBLASLT_EPILOGUE_DEFAULT || (std::is_floating_point_v<T> && suitsBias));
      supported(typeOf<T> == CUDA_R_32F || !isScaled());
      body(sum);
    });
  }

  bool isScaled() const { return how.scaleA || how.scaleB || how.scaleC || how.scaleD || how.greatest; }
};

// `sums` may be D itself.
template <class T> void finish(cudaStream_t stream, const Problem &given, Matrix sums, Scalar<T> factor) {
  each(stream, given.m, given.n, given.count, [=, problem = given] __device__(Index i, Index j, Index batch) {
    const Matmul &how = problem.how;
    T value = sums.member(batch).get<T>(i, j), beta = factor.get();
    if constexpr (std::is_same_v<T, float>) {
      value *= (how.scaleA ? *how.scaleA : 1) * (how.scaleB ? *how.scaleB : 1);
      beta *= how.scaleC ? *how.scaleC : 1;
    }
    if (!isZero(beta)) value = value + beta * problem.c.member(batch).get<T>(i, j);
    if constexpr (std::is_floating_point_v<T>) {
      if (how.epilogue & Bias) value += problem.bias.member(batch).get<T>(i);
      if (how.epilogue & Relu) value = value < 0 ? 0 : value;
      if (how.epilogue & GeluGradient) value *= geluSlope(problem.auxiliary.member(batch).get<T>(i, j));
      else if (how.epilogue & Auxiliary) problem.auxiliary.member(batch).set(i, j, value);
      if (how.epilogue & Gelu) value *= geluGate(value);
    }
    Matrix d = problem.d.member(batch);
    if constexpr (std::is_same_v<T, float>) {
      // Floats that are not negative have the order of their bits.
      if (how.greatest && fabs(value) > *how.greatest) atomicMax(reinterpret_cast<int *>(how.greatest), __float_as_int(fabs(value)));
      value *= how.scaleD ? *how.scaleD : 1;
      if (isByteFloat(d.type)) return void(static_cast<uint8_t *>(d.data)[d.at(i, j)] = __nv_cvt_float_to_fp8(value, __NV_SATFINITE, formatOf(d.type)));
    }
    d.set(i, j, value);
  });
}

template <class T> void sumRows(cudaStream_t stream, Index rows, Index columns, Index count, Matrix terms, Matrix sums) {
  each(stream, rows, 1, count, [=] __device__(Index i, Index, Index batch) {
    T sum = 0;
    for (Index j = 0; j < columns; j++) sum += terms.member(batch).get<T>(i, j);
    sums.member(batch).set(i, 0, sum);
  });
}

// An operand as halves, if it holds floats of one byte.
struct Widened : Scratch<__half> {
  Widened(cudaStream_t stream, Matrix &operand, Index rows, Index columns, Index count)
      : Scratch(stream, isByteFloat(operand.type) ? sizeOfAll(sizeOfAll(rows, columns), count) : 0) {
    if (!get()) return;
    Matrix bytes = operand, halves = operand = matrixOf(get(), rows, rows * columns);
    each(stream, rows, columns, count, [=] __device__(Index i, Index j, Index batch) {
      uint8_t code = static_cast<const uint8_t *>(bytes.data)[bytes.member(batch).at(i, j)];
      static_cast<__half *>(halves.data)[halves.member(batch).at(i, j)] = __nv_cvt_fp8_to_halfraw(code, formatOf(bytes.type));
    });
  }
};

template <class T> void run(cudaStream_t stream, Problem problem, const void *alpha, const void *beta) {
  auto &[how, m, n, k, count, a, b, c, d, bias, auxiliary] = problem;
  valid(alpha && beta);
  if (!m || !n || !count) return;
  valid(!(how.epilogue & Auxiliary) || (how.auxiliary && how.auxiliaryLeading >= m));
  valid(!(how.epilogue & (Bias | BiasGradient | CUBLASLT_EPILOGUE_BGRADA | CUBLASLT_EPILOGUE_BGRADB)) || how.bias);
  auto first = Scalar<T>::at(alpha, how.scaleType, how.pointerMode), second = Scalar<T>::at(beta, how.scaleType, how.pointerMode);
  Widened left(stream, a, m, k, count), right(stream, b, k, n, count);
  if (how.greatest) clear(stream, how.greatest, sizeof(float));

  bool isPlain = !(how.epilogue & (Relu | Bias | Gelu | GeluGradient)) && !problem.isScaled() && c.type == d.type;
  bool isInPlace = c.data == d.data && c.rowStep == d.rowStep && c.columnStep == d.columnStep && c.batchStep == d.batchStep;
  if (isPlain && (isInPlace || second.isKnownToBe(0))) {
    multiply(stream, Product<T>{m, n, k, count, first, second, a, b, d});
  } else {
    bool isDirect = d.type == typeOf<T> && (c.data != d.data || second.isKnownToBe(0));
    Scratch<T> room(stream, isDirect ? 0 : sizeOfAll(sizeOfAll(m, n), count));
    Matrix sums = isDirect ? d : matrixOf(room.get(), m, m * n);
    multiply(stream, Product<T>{m, n, k, count, first, {}, a, b, sums});
    finish(stream, problem, sums, second);
  }
  if constexpr (std::is_floating_point_v<T>) {
    if (how.epilogue & BiasGradient) sumRows<T>(stream, m, n, count, d, bias);
    if (how.epilogue == CUBLASLT_EPILOGUE_BGRADA) sumRows<T>(stream, m, k, count, a, bias);
    if (how.epilogue == CUBLASLT_EPILOGUE_BGRADB) sumRows<T>(stream, n, k, count, b.transposed(), bias);
  }
}

} // namespace

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation, cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d, cublasLtMatmulPreference_t preference, int wanted,
                                              cublasLtMatmulHeuristicResult_t *results, int *count) {
  return entry(reinterpret_cast<cublasHandle_t>(handle), [&](Call &) {
    valid(preference && wanted > 0 && results && count);
    *count = 0;
    Problem(operation, {{{nullptr, a}, {nullptr, b}, {nullptr, c}, {nullptr, d}}}).dispatch([](auto) {});
    results[(*count)++] = {{}, 0, CUBLAS_STATUS_SUCCESS, 1, {}};
  });
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation, const void *alpha, const void *a, cublasLtMatrixLayout_t aLayout,
                              const void *b, cublasLtMatrixLayout_t bLayout, const void *beta, const void *c, cublasLtMatrixLayout_t cLayout, void *d,
                              cublasLtMatrixLayout_t dLayout, const cublasLtMatmulAlgo_t *, void *, size_t, cudaStream_t stream) {
  return entry(reinterpret_cast<cublasHandle_t>(handle), [&](Call &) {
    Problem problem(operation, {{{a, aLayout}, {b, bLayout}, {c, cLayout ? cLayout : dLayout}, {d, dLayout}}});
    problem.dispatch([&]<class T>(T) { run<T>(stream, problem, alpha, beta); });
  });
}
