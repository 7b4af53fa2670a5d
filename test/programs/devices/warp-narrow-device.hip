// Warp sums are right on a device whose sub-groups are narrower than 32.
#include "../case.h"

__device__ int warp_sum(int value) {
  for (int step = 16; step; step /= 2) value += __shfl_xor_sync(~0u, value, step);
  return value;
}
__global__ void everyone(int *out) { out[0] = warp_sum(threadIdx.x); }
__global__ void first_warp(int *out) {
  if (threadIdx.x < 32) out[0] = warp_sum(threadIdx.x);
}

int main() {
  int *out = zeros<int>(1);
  first_warp<<<1, 64>>>(out);
  show(out, 1);
  everyone<<<1, 32>>>(out);
  show(out, 1);
}
