// A warp counts with shared atomics and reads the count through volatile, with no __syncwarp().
#include "../case.h"

__global__ void k(int *out) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  atomicAdd(&count, 1);
  out[threadIdx.x] = *(volatile int *)&count;
}
int main() { int *out = zeros<int>(32); k<<<1, 32>>>(out); show(out, 4); }
