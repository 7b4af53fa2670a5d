// Level 1: the routines that make one number of a vector.
#pragma once

#include "../common/kernels.h"
#include "blas.h"

#include <limits>

constexpr int reducers = 64, reducedInBlock = 64 * reducers;

// A reduction has `term(index, x, y)`, `join(a, b)` and `finish(value, result)`, and its value starts as
// zeros. The order of the joins depends only on `count`.
template <class T, class Reduction, class Value, class View>
__global__ void reduceBlocks(Reduction reduction, Matrix x, Matrix y, View view, Index count, const Value *earlier, Value *partial, void *result) {
  __shared__ Value values[reducers];
  Index first = Index(blockIdx.x) * reducedInBlock, end = min(count, first + reducedInBlock);
  Value value{};
  x = view(x), y = view(y);
  if (earlier)
    for (Index i = first + threadIdx.x; i < end; i += reducers) value = reduction.join(value, earlier[i]);
  else
    for (Index i = first + threadIdx.x; i < end; i += reducers) value = reduction.join(value, reduction.term(i, x.get<T>(i), y.get<T>(i)));
  values[threadIdx.x] = value;
  __syncthreads();
  if (threadIdx.x != 0) return;
  for (int other = 1; other < reducers; other++) value = reduction.join(value, values[other]);
  if (gridDim.x == 1) reduction.finish(value, result);
  else partial[blockIdx.x] = value;
}

template <template <class> class Reduction, class T>
void reduce(Call &call, Index count, Matrix x, Matrix y, Reduction<T> reduction, void *result, size_t bytes) {
  using Value = typename Reduction<T>::Value;
  valid(result);
  count = std::max<Index>(count, 0);
  // The room holds the result, then the values of each round.
  Scratch<Value> room(call.stream, partsOf(count, reducedInBlock / 2) + 8);
  Value *earlier = nullptr, *partial = room.get() + 4;
  void *place = call.hasDevicePointers() ? result : room.get();
  do {
    Index blocks = std::max<Index>(partsOf(count, reducedInBlock), 1);
    withView<T>({x, y}, [&]<class View>(View view) {
      launch(call.stream, reduceBlocks<T, Reduction<T>, Value, View>, blocks, reducers, reduction, x, y, view, count, earlier, partial, place);
    });
    count = blocks, earlier = partial, partial += blocks;
  } while (count > 1);
  if (place != result) copyAndWait(call.stream, result, place, bytes);
}

// One vector counts as empty unless its step is positive.
void reduce(Call &call, Index count, Matrix x, auto reduction, void *result, size_t bytes) {
  reduce(call, x.rowStep > 0 ? count : 0, x, x, reduction, result, bytes);
}

template <class T> struct DotProduct {
  using Value = T;
  cudaDataType resultType;
  __device__ T term(Index, T x, T y) const { return x * y; }
  __device__ T join(T a, T b) const { return a + b; }
  __device__ void finish(T sum, void *result) const { store(result, resultType, 0, sum); }
};

template <class T> struct SumOfMagnitudes {
  using Value = Real<T>;
  __device__ Value term(Index, T x, T) const { return magnitude(x); }
  __device__ Value join(Value a, Value b) const { return a + b; }
  __device__ void finish(Value sum, void *result) const { *static_cast<Value *>(result) = sum; }
};

// Blue's method: squares are summed in three ranges, so that none overflows or vanishes.
template <class T> struct Norm {
  using R = Real<T>;
  static constexpr bool isShort = sizeof(R) == 4;
  static constexpr R small = isShort ? 0x1p-63 : 0x1p-511, large = isShort ? 0x1p52 : 0x1p486;
  static constexpr R up = isShort ? 0x1p75 : 0x1p537, down = isShort ? 0x1p-76 : 0x1p-538;
  struct Value {
    R small, middle, large;
  };
  cudaDataType resultType;

  __device__ static Value square(R size) {
    R scaled = size * (size > large ? down : size < small ? up : 1), squared = scaled * scaled;
    return {size < small ? squared : 0, size < small || size > large ? 0 : squared, size > large ? squared : 0};
  }
  __device__ Value term(Index, T value, T) const {
    return isComplex<T> ? join(square(fabs(real(value))), square(fabs(imaginary(value)))) : square(fabs(real(value)));
  }
  __device__ Value join(Value a, Value b) const { return {a.small + b.small, a.middle + b.middle, a.large + b.large}; }
  __device__ void finish(Value sums, void *result) const {
    R norm = sums.large > 0 ? sqrt(sums.large + sums.middle * down * down) / down
             : sums.small > 0 ? hypot(sqrt(sums.middle), sqrt(sums.small) / up)
                              : sqrt(sums.middle);
    store(result, resultType, 0, norm);
  }
};

// The first place of the greatest magnitude times `sign`, counted from one.
template <class T> struct Extreme {
  struct Value {
    Real<T> size;
    Index place;
  };
  Real<T> sign;
  bool isLong;
  __device__ Value term(Index i, T x, T) const { return {sign * magnitude(x), i + 1}; }
  __device__ Value join(Value a, Value b) const {
    bool isSecond = b.place && (!a.place || b.size > a.size || (!(a.size > b.size) && b.place < a.place));
    return {isSecond ? b.size : a.size, isSecond ? b.place : a.place};
  }
  __device__ void finish(Value best, void *result) const {
    if (isLong) *static_cast<int64_t *>(result) = best.place;
    else *static_cast<int *>(result) = best.place;
  }
};

template <class T, class Place> void findExtreme(Call &call, Index n, const T *x, Index incx, Place *result, int sign) {
  reduce(call, n, vectorOf(x, n, incx), Extreme<T>{Real<T>(sign), sizeof(Place) == 8}, result, sizeof(Place));
}
void amax(Call &call, Index n, const auto *x, Index incx, auto *result) { findExtreme(call, n, x, incx, result, 1); }
void amin(Call &call, Index n, const auto *x, Index incx, auto *result) { findExtreme(call, n, x, incx, result, -1); }

template <class T> void asum(Call &call, Index n, const T *x, Index incx, Real<T> *result) {
  reduce(call, n, vectorOf(x, n, incx), SumOfMagnitudes<T>{}, result, sizeof *result);
}

template <class T> void norm(Call &call, Index n, Matrix x, void *result, cudaDataType type) {
  reduce(call, n, x, Norm<T>{type}, result, sizeOf(type));
}
template <class T> void nrm2(Call &call, Index n, const T *x, Index incx, Real<T> *result) {
  norm<T>(call, n, vectorOf(x, n, incx), result, typeOf<Real<T>>);
}

template <class T> void dot(Call &call, Index n, const T *x, Index incx, const T *y, Index incy, T *result, bool conjugates = false) {
  reduce(call, n, vectorOf(x, n, incx).conjugated(conjugates), vectorOf(y, n, incy), DotProduct<T>{typeOf<T>}, result, sizeof(T));
}
void dotu(Call &call, auto... arguments) { dot(call, arguments...); }
void dotc(Call &call, auto... arguments) { dot(call, arguments..., true); }

// Calls `body` with a number of the type in which elements of `type` are computed.
void inExecutionType(cudaDataType type, cudaDataType execution, auto body) {
  supported(execution == (isShortFloat(type) ? CUDA_R_32F : type));
  supported(inBasicType(execution, body));
}

inline void DotEx(Call &call, Index n, const void *x, cudaDataType xType, Index incx, const void *y, cudaDataType yType, Index incy,
                  void *result, cudaDataType resultType, cudaDataType execution, bool conjugates = false) {
  supported(xType == yType && xType == resultType);
  inExecutionType(xType, execution, [&]<class T>(T) {
    Matrix left = Matrix::vector(x, xType, n, incx).conjugated(conjugates), right = Matrix::vector(y, yType, n, incy);
    reduce(call, n, left, right, DotProduct<T>{resultType}, result, sizeOf(resultType));
  });
}
void DotcEx(Call &call, auto... arguments) { DotEx(call, arguments..., true); }

inline void Nrm2Ex(Call &call, Index n, const void *x, cudaDataType xType, Index incx, void *result, cudaDataType resultType, cudaDataType execution) {
  // For complex elements, programs name either type.
  auto complexOf = [&](cudaDataType type) {
    return (xType == CUDA_C_32F && type == CUDA_R_32F) || (xType == CUDA_C_64F && type == CUDA_R_64F) ? xType : type;
  };
  supported(complexOf(resultType) == xType);
  inExecutionType(xType, complexOf(execution), [&]<class T>(T) {
    norm<T>(call, n, Matrix::vector(x, xType, n, incx), result, isComplex<T> ? typeOf<Real<T>> : resultType);
  });
}
