// Lanes that pass values through volatile shared memory, with nothing to synchronise them.
#include "case.h"

NOINLINE void add_from(volatile int *v, int t, int distance) { v[t] += v[t + distance]; }

__global__ void reduce(int *out) {
  __shared__ int tile[128];
  int t = threadIdx.x;
  tile[t] = t * t + blockIdx.x;
  __syncthreads();
  if (t < 64) tile[t] += tile[t + 64];
  __syncthreads();
  if (t < 32) {
    volatile int *v = tile;
    v[t] += v[t + 32];
    v[t] += v[t + 16];
    for (int distance = 8; distance; distance /= 2) add_from(v, t, distance);
  }
  if (t == 0) out[blockIdx.x] = tile[0];
}

// Each lane reads its lower neighbours, which have run already if lanes run in turn.
__global__ void scan(int *out) {
  __shared__ volatile int sums[2][48], totals[2];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32, at = 16 + lane;
  if (lane < 16) sums[warp][lane] = 0;
  int sum = sums[warp][at] = threadIdx.x % 5;
  for (int distance = 1; distance < 32; distance *= 2) sums[warp][at] = sum += sums[warp][at - distance];
  if (lane == 31) totals[warp] = sum;
  int rest = totals[warp] - sum;
  if (lane % 8 == 3) out[threadIdx.x / 8] = 1000 * sum + rest;
}

int main() {
  int *out = zeros<int>(8);
  reduce<<<2, 128>>>(out);
  show(out, 2);
  scan<<<1, 64>>>(out);
  show(out, 8);
}
