// Each of 256 threads keeps a 64 KiB table across a barrier. CUDA allows 512 KiB a thread.
// An OpenCL driver for the CPU cannot run this.
// EXCLUDE: pocl intel rusticl zink level-zero
#include "../case.h"

__global__ void k(int *out, int n) {
  __shared__ int pick[256];
  int table[16384];
  for (int i = 0; i < n; i++) table[i] = i + threadIdx.x;
  pick[threadIdx.x] = 50 * threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = table[pick[255 - threadIdx.x]];
}
int main() { int *out = zeros<int>(256); k<<<1, 256>>>(out, 16384); show(out, 4); }
