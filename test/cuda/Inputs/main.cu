// Includes no CUDA header, as nvcc allows.
#include "shared.h"

#include <initializer_list>

#if !defined(__CUDACC__) || !defined(__NVCC__) || defined(__HIPCC__) || CUDART_VERSION != 12060
#error
#endif

__constant__ int table[3];

__host__ __device__ int architecture() {
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__;
#else
  return 0;
#endif
}

__global__ void inspect(int *out, float third, float three) {
  static_assert(sizeof(__ballot(1)) == 4 && sizeof(__ballot_sync(~0u, 1)) == 4 &&
                sizeof(__activemask()) == 4, "a mask has 32 bits");
  out[0] = architecture();
  out[1] = table[2] * FACTOR;
  // Not zero if fused.
  out[2] = third * three - 1 != 0;
  // Folded to false if the host's -ffast-math reached the device.
  out[3] = isnan((three - 3) / (three - 3));
}

// CUDA has no such functions, although HIP has their twins.
static int cudaInit(unsigned) { return 1; }
static int cudaHostFree(void *) { return 2; }

int main() {
  register int wide = cudaInit(0) + cudaHostFree(0);
  char narrow[] = {wide};
  int *out, host[] = {1, 2, narrow[0]};
  cudaMallocManaged(&out, 4 * sizeof(int));
  cudaMemcpyToSymbol(table, host, sizeof host);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  inspect<<<1, 1, 0, stream>>>(out, 1.f / 3, 3);
  cudaThreadSynchronize();
  printf("architecture %d %d, product %d, fused %d, NaN %d\n", architecture(), out[0], out[1],
         out[2], out[3]);
  printf("%s, %d, %d\n", TEXT, sum_on_host(out, stream), warp_size());

  inspect<<<1, 1 << 30>>>(out, 0, 0);
  cudaFree(out);
  cudaError_t cudaError = cudaGetLastError();
  cudaError_t cleared = cudaGetLastError();
  printf("%s: %s, then %s\n", cudaGetErrorName(cudaError), cudaGetErrorString(cudaError),
         cudaGetErrorName(cleared));
  for (int number : {2, 3, 400, 700, 998}) {
    cudaError = cudaError_t(number);
    printf("%s: %s\n", cudaGetErrorName(cudaError), cudaGetErrorString(cudaError));
  }
}
