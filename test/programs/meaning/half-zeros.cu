// The 16-bit minimum and maximum put -0 before +0.
#include <cstdio>
#include <cuda_bf16.h>
#include <initializer_list>

template <class T> __device__ void signs(T a, T b, int *out) {
  for (T result : {__hmin(a, b), __hmax(a, b), __hmin_nan(a, b), __hmax_nan(a, b)})
    *out = *out * 10 + 1 + signbit(float(result));
}
__global__ void both_ways(float zero, int *out) {
  signs<__half>(zero, -zero, out), signs<__half>(-zero, zero, out);
  signs<__nv_bfloat16>(zero, -zero, out + 1), signs<__nv_bfloat16>(-zero, zero, out + 1);
}

int main() {
  int *out;
  cudaMallocManaged(&out, 2 * sizeof *out);
  out[0] = out[1] = 0;
  both_ways<<<1, 1>>>(0, out);
  cudaDeviceSynchronize();
  printf("%d %d\n", out[0], out[1]);
}
