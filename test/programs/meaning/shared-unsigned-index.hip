// A stencil reads its left halo with threadIdx.x - 1, which is unsigned and wraps for thread 0.
#include "../case.h"

__global__ void blur(int *out) {
  __shared__ int padded[10];
  int *tile = padded + 1;
  tile[threadIdx.x] = 10 * threadIdx.x;
  if (threadIdx.x == 0) padded[0] = 7, padded[9] = 9;
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x - 1] + tile[threadIdx.x + 1];
}
int main() { int *out = zeros<int>(8); blur<<<1, 8>>>(out); show(out, 8); }
