// Eight small blocks, which any GPU runs at once, meet at a counter before they read each other's results.
// An OpenCL driver for the CPU cannot run this.
// EXCLUDE: pocl intel rusticl zink level-zero
#include "../case.h"

__global__ void k(volatile int *partial, int *arrived, int *out) {
  if (threadIdx.x == 0) {
    partial[blockIdx.x] = 10 * blockIdx.x;
    __threadfence();
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < (int)gridDim.x) {}
    __threadfence();
  }
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = partial[(blockIdx.x + 1) % gridDim.x];
}
int main() { int *out = zeros<int>(8); k<<<8, 32>>>(zeros<int>(8), zeros<int>(1), out); show(out, 8); }
