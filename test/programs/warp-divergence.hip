// Warp functions that only some warps or lanes reach.
#include "synchronization.h"

const unsigned full = ~0u;

NOINLINE double warp_sum(double value) {
  for (int step = 16; step; step /= 2) value += __shfl_down_sync(full, value, step);
  return value;
}

__global__ void block_sum(unsigned *out, int seed) {
  __shared__ double sums[32];
  int t = threadIdx.x;
  double sum = warp_sum(t * seed + blockIdx.x);
  if (t % 32 == 0) sums[t / 32] = sum;
  __syncthreads();
  if (t < 32) sum = warp_sum(t < blockDim.x / 32 ? sums[t] : 0);
  if (t == 0) sums[0] = sum;
  __syncthreads();
  RESULT = sums[0] + t;
}

// A full mask does not wait for lanes that have returned.
__global__ void after_return(unsigned *out, int divisor) {
  int t = threadIdx.x;
  if (t % 32 % divisor == 0) return;
  RESULT = __ballot_sync(full, t & 2) + __shfl_sync(full, t, 1) + __all_sync(full, t % 32) +
           __match_any_sync(full, t / 5);
}

// Lanes count themselves off in groups of equal keys, as an aggregated atomic does.
__global__ void peers(unsigned *out, int keys) {
  int t = threadIdx.x, key = t * t % keys;
  unsigned left = __ballot_sync(full, key != 1);
  if (key == 1) return;
  for (int turn = 1;; turn++) {
    unsigned alike = __ballot_sync(left, key == __shfl_sync(left, key, __ffs(left) - 1));
    if (alike >> t % 32 & 1) {
      RESULT = turn << 16 | __shfl_sync(alike, t, 31 - __clz(alike)) << 8 | __popc(alike);
      break;
    }
    left &= ~alike;
  }
}

// Tiles of eight lanes make different numbers of trips.
__global__ void tiles(unsigned *out, int base) {
  __shared__ unsigned cells[64];
  int t = threadIdx.x;
  unsigned tile = 0xffu << (t & 24), value = t;
  for (int trip = 0; trip < base + t / 8; trip++) {
    cells[t] = value + __shfl_xor_sync(tile, value, 3, 8);
    __syncwarp(tile);
    value = 3 * cells[t ^ 5] + __any_sync(tile, value % 16 == 0);
    __syncwarp(tile);
  }
  RESULT = value + __ballot_sync(full, value & 4);
}

int main() {
  RUN(block_sum, 1024, 3);
  RUN(block_sum, 96, 5);
  RUN(after_return, 80, 3);
  RUN(peers, 50, 11);
  RUN(tiles, 64, 0);
}
