// Barriers in an arm of a switch that all threads take together.
#include "case.h"

__device__ int rotated(int value) {
  __shared__ int tile[4];
  tile[threadIdx.x] = value;
  __syncthreads();
  value = tile[(threadIdx.x + 1) % 4];
  __syncthreads();
  return value;
}
__global__ void k(int *out, int mode) {
  int t = threadIdx.x, result;
  switch (mode) {
  case 0: result = t - 3; break;
  case 1: result = rotated(10 * t); break;
  case 2: result = rotated(rotated(t)); break;
  default: result = atomicAdd(out + t, 1) + 7;
  }
  out[t] = result;
}
int main() {
  int *out = zeros<int>(4);
  for (int mode = 0; mode < 4; mode++) {
    k<<<1, 4>>>(out, mode);
    show(out, 4);
  }
}
