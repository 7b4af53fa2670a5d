// A grid as large as its occupancy allows can synchronise, and a larger one is refused.
// EXCLUDE: contract=chipstar
// The tests' Level Zero driver cannot run as many blocks at once as the GPU that it poses as.
// EXCLUDE: level-zero
#include "show.h"
#include <cooperative_groups.h>

__global__ void rounds(unsigned *counts, int *wrong) {
  auto grid = cooperative_groups::this_grid();
  for (int round = 0; round < 3; round++) {
    atomicAdd(counts + round, 1);
    grid.sync();
    if (*(volatile unsigned *)(counts + round) != grid.size()) *wrong = 1;
  }
  wrong[1] = grid.is_valid();
}

__global__ void wide(long long *out, long long factor, short shift) {
  __int128 product = __int128(factor) * factor;
  long long start = clock64();
  out[0] = product >> (64 + shift), out[1] = product % 1000003, out[2] = product / factor == factor;
  out[3] = clock64() >= start, out[4] = __reduce_add_sync(~0u, threadIdx.x);
}

int main() {
  int each, processors, *wrong = zeros<int>(2);
  unsigned *counts = zeros<unsigned>(3);
  MUST(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, rounds, 64, 0));
  MUST(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
  void *arguments[] = {&counts, &wrong};
  MUST(cudaLaunchCooperativeKernel(rounds, each * processors, 64, arguments));
  show("wrong, valid", wrong, 2);
  SHOW(cudaLaunchCooperativeKernel(rounds, each * processors + 1, 64, arguments));
  cudaGetLastError();

  long long *out = zeros<long long>(5);
  cudaLaunchConfig_t configuration = {};
  configuration.gridDim = 1, configuration.blockDim = 32;
  MUST(cudaLaunchKernelEx(&configuration, wide, out, 0x123456789abcdefll, 20));
  show("wide", out, 5);
}
