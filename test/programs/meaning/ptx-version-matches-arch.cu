// FLAGS: -arch=sm_80
// Host and kernel pick a tile size apart: the host from ptxVersion, the kernel from __CUDA_ARCH__.
// Build with -arch=sm_80. The two must agree: "800 800" and "1024".
#include <cstdio>

__host__ __device__ constexpr int per_thread(int arch) { return arch >= 800 ? 2 : 4; }

__global__ void count(int *out) {
#ifdef __CUDA_ARCH__
  out[0] = __CUDA_ARCH__;
  atomicAdd(out + 1, per_thread(__CUDA_ARCH__));
#endif
}

int main() {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, count);
  int arch = attributes.ptxVersion * 10, *out, got[2];
  cudaMalloc(&out, sizeof got);
  cudaMemset(out, 0, sizeof got);
  count<<<1024 / 32 / per_thread(arch), 32>>>(out);
  cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost);
  printf("%d %d\n%d\n", arch, got[0], got[1]);
}
