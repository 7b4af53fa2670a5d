// What only HIP has does not win over a CUDA program's own functions.
#include <cstdio>
#include <cuda_fp16.h>
#include <type_traits>

template <class T> __device__ T atomicMax(T *, T) { return 1; }
__device__ int atomicSub(float *, double) { return 2; }
__device__ int powi(float, long) { return 3; }
__device__ int exp10(int) { return 4; }
// CUDA's own is the better match for the inner call.
template <class T> __device__ T __shfl_sync(unsigned mask, T x, int lane, int width = 32) {
  return T(__shfl_sync(mask, int(x), lane, width) + 1);
}
template <class T> __device__ auto has_plus(T x, int) -> decltype(x + x, 0) { return 0; }
template <class T> __device__ int has_plus(T, long) { return 6; }
template <class A, class B> __device__ int operator==(const A &, const B &) { return 7; }

__global__ void call(int *out) {
  static_assert(!std::is_convertible<__half2, float2>::value, "");
  float x = 0;
  *out++ = atomicMax(&x, x), *out++ = atomicSub(&x, x), *out++ = powi(x, 0), *out++ = exp10(short(0));
  *out++ = __shfl_sync(1u, char(4), 0), *out++ = has_plus(float4(), 0), *out++ = int2() == int2();
}

int main() {
  int *out;
  cudaMallocManaged(&out, 7 * sizeof *out);
  call<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 7; i++) printf("%d%c", out[i], i < 6 ? ' ' : '\n');
}
