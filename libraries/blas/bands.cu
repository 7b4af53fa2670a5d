// Products of a band and a vector, triangular systems, and sums of matrices.
#include "../common/kernels.h"
#include "blas.h"

namespace {

constexpr int threads = 256;
// A triangle up to this order is solved by substitution.
constexpr Index smallOrder = 32;

// A block sums `rows` rows, each in several slices. Neighbouring threads read neighbouring elements.
template <class T> __global__ void multiplyVector(VectorProduct<T> product, int rows, Index firstBatch) {
  __shared__ T sums[threads];
  int slices = threads / rows;
  bool isAlongRows = rows < slices;
  int line = isAlongRows ? threadIdx.x / slices : threadIdx.x % rows, slice = isAlongRows ? threadIdx.x % slices : threadIdx.x / rows;
  Index i = Index(blockIdx.x) * rows + line, batch = firstBatch + blockIdx.y;
  T alpha = product.alpha.get(), sum{};
  if (i < product.m && !isZero(alpha)) {
    Band a = product.a.member(batch);
    Matrix x = product.x.member(batch);
    Index reach = a.mirror == Mirror::None ? 0 : a.below + a.above, diagonal = product.row + i - product.column;
    Index first = max(diagonal - max(a.below, reach), Index(0)), end = min(diagonal + max(a.above, reach) + 1, product.n);
    for (Index j = first + slice; j < end; j += slices) sum = sum + a.get<T>(product.row + i, product.column + j) * x.get<T>(j);
  }
  sums[line + slice * rows] = sum;
  __syncthreads();
  i = Index(blockIdx.x) * rows + threadIdx.x;
  if (int(threadIdx.x) >= rows || i >= product.m) return;
  sum = {};
  for (int other = 0; other < slices; other++) sum = sum + sums[threadIdx.x + other * rows];
  product.y.member(batch).update(i, 0, alpha * sum, product.beta.get());
}

template <class T> void substitute(cudaStream_t stream, System system, Index first, Index order) {
  each(stream, system.columns * system.count, [=] __device__(Index index) {
    Band a = system.a.member(index / system.columns);
    Matrix b = system.b.member(index / system.columns).from(0, index % system.columns);
    Index step = a.above == 0 ? 1 : -1, start = step > 0 ? first : first + order - 1;
    for (Index done = 0, i = start; done < order; done++, i += step) {
      T value = b.get<T>(i);
      for (Index j = i - step * min(done, a.below + a.above); j != i; j += step) value = value - a.get<T>(i, j) * b.get<T>(j);
      b.set(i, 0, a.hasUnitDiagonal ? value : value / a.get<T>(i, i));
    }
  });
}

template <class T> void solveByHalves(cudaStream_t stream, const System &system, Index first, Index order) {
  if (order <= smallOrder) return substitute<T>(stream, system, first, order);
  struct Half {
    Index first, order;
  };
  Index middle = partsOf(order / 2, smallOrder) * smallOrder;
  Half known{first, middle}, rest{first + middle, order - middle};
  if (system.a.above != 0) std::swap(known, rest);
  solveByHalves<T>(stream, system, known.first, known.order);
  Matrix x = system.b.from(known.first, 0), y = system.b.from(rest.first, 0);
  auto minusOne = Scalar<T>::of(-1), one = Scalar<T>::of(1);
  if (system.a.isWholeTriangle())
    multiply(stream, Product<T>{rest.order, system.columns, known.order, system.count, minusOne, one, system.a.stored.from(rest.first, known.first), x, y});
  else
    multiply(stream, VectorProduct<T>{rest.order, known.order, system.count, minusOne, one, system.a, x, y, rest.first, known.first});
  solveByHalves<T>(stream, system, rest.first, rest.order);
}

} // namespace

template <class T> void multiply(cudaStream_t stream, const VectorProduct<T> &product) {
  int rows = product.a.stored.rowStep == 1 ? 32 : 8;
  for (Index batch = 0; batch < product.count && product.m; batch += maxGridHeight)
    launch(stream, multiplyVector<T>, dim3(partsOf(product.m, rows), std::min(product.count - batch, maxGridHeight)), threads, product, rows, batch);
}

template <class T> void solve(cudaStream_t stream, const System &system) {
  if (!system.order || !system.columns || !system.count) return;
  auto [least, most] = std::minmax({system.b.rowStep, system.b.columnStep, system.a.stored.rowStep, system.a.stored.columnStep});
  if (hipspvHostCores() && system.a.isWholeTriangle() && least == 1 && std::max(most, system.columns) <= INT32_MAX)
    return solveOnCores<T>(stream, system);
  solveByHalves<T>(stream, system, 0, system.order);
}

template <class T> void add(cudaStream_t stream, const Sum<T> &sum) {
  withView<T>({sum.a, sum.b, sum.c}, [&](auto view) {
    each(stream, sum.m, sum.n, sum.count, [=] __device__(Index i, Index j, Index batch) {
      auto term = [&](T factor, const Matrix &matrix) {
        if (isZero(factor)) return T{};
        T value = view(matrix).member(batch).template get<T>(i, j);
        return isZero(factor - number<T>(1)) ? value : factor * value;
      };
      T first = term(sum.alpha.get(), sum.a), beta = sum.beta.get();
      view(sum.c).member(batch).set(i, j, isZero(beta) ? first : first + term(beta, sum.b));
    });
  });
}

#define INSTANTIATE(T)                                                                                                     \
  template void multiply(cudaStream_t, const VectorProduct<T> &);                                                          \
  template void solve<T>(cudaStream_t, const System &);                                                                    \
  template void add(cudaStream_t, const Sum<T> &);
FOR_EACH_TYPE(INSTANTIATE)
