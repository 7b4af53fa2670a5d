// Warps are consecutive threads of the block, across its rows, and the last one may be short.
#include "synchronization.h"

const unsigned full = ~0u;

NOINLINE unsigned mix(int t) {
  long long wide = __shfl_sync(full, t * 0x100000001ll, 2);
  return __ballot_sync(full, t % 3) + (wide >> 20) + __shfl_up_sync(full, t * t, 5, 16);
}

__global__ void together(unsigned *out, int step) {
  __shared__ unsigned cells[256];
  int t = thread_index();
  cells[t] = mix(t);
  __syncwarp();
  RESULT = cells[t / 32 * 32 + t % 32 / step] + __activemask();
}

__global__ void by_row(unsigned *out, int skipped) {
  int t = thread_index();
  unsigned value = mix(t), others = __ballot_sync(full, threadIdx.y != skipped);
  if (threadIdx.y == skipped) return;
  RESULT = value + __shfl_sync(others, value, 31 - __clz(others)) + __ballot_sync(others, t & 1);
}

int main() {
  for (dim3 block : {dim3(16, 16), dim3(5, 3, 3)}) {
    RUN(together, block, 2);
    RUN(by_row, block, 1);
  }
}
