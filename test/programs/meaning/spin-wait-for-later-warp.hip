// Warp 0 consumes what warp 1 produces, and waits for it on a flag in shared memory.
#include "../case.h"

__global__ void k(int *out) {
  __shared__ int value, ready;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (threadIdx.x == 32) {
    value = 42;
    __threadfence_block();
    atomicExch(&ready, 1);
  } else if (threadIdx.x == 0) {
    while (atomicAdd(&ready, 0) == 0) {}
    __threadfence_block();
    out[0] = value;
  }
}
int main() { int *out = zeros<int>(1); k<<<1, 64>>>(out); show(out, 1); }
