// Barriers and shuffles that only some threads reach, beside kernels in which all reach them.
#include "compare.h"

constexpr int THREADS = 256, BLOCKS = 128, COUNT = THREADS * BLOCKS, USED = COUNT - 100;

template <bool Returns> __global__ void neighbours(int *out, int n) {
  __shared__ int tile[THREADS];
  int t = threadIdx.x, i = blockIdx.x * THREADS + t;
  if (Returns && i >= n) return;
  tile[t] = i * 7 ^ i >> 3;
  __syncthreads();
  if (i < n) out[i] = tile[t] + tile[t / 2];
}

template <bool Returns> __global__ void tiled(int *out, int n, int tiles) {
  __shared__ int tile[THREADS];
  int t = threadIdx.x, i = blockIdx.x * THREADS + t, sum = 0;
  if (Returns && i >= n) return;
  for (int step = 0; step < tiles; step++) {
    tile[t] = i ^ step;
    __syncthreads();
    for (int k = 0; k < 16; k++) sum += tile[k] & tile[t] + k;
    __syncthreads();
  }
  if (i < n) out[i] = sum;
}

__device__ int warp_sum(int value) {
  for (int step = 16; step; step /= 2) value += __shfl_xor_sync(~0u, value, step);
  return value;
}

template <bool FirstWarpOnly> __global__ void block_sum(int *out) {
  __shared__ int sums[32];
  int t = threadIdx.x, sum = warp_sum(t ^ blockIdx.x);
  if (t % 32 == 0) sums[t / 32] = sum;
  __syncthreads();
  if (!FirstWarpOnly || t < 32) sum = warp_sum(t < THREADS / 32 ? sums[t] : 0);
  if (t == 0) out[blockIdx.x] = sum;
}

template <bool Rows> __global__ void warp_sums(int *out) {
  int t = Rows ? threadIdx.y * 16 + threadIdx.x : threadIdx.x;
  out[blockIdx.x * THREADS + t] = warp_sum(t ^ blockIdx.x);
}

int main() {
  compare(
      "Return before one barrier", COUNT,
      [](int *out) { neighbours<true><<<BLOCKS, THREADS>>>(out, USED); },
      [](int *out) { neighbours<false><<<BLOCKS, THREADS>>>(out, USED); });
  compare(
      "Return before a loop of barriers", COUNT,
      [](int *out) { tiled<true><<<BLOCKS, THREADS>>>(out, USED, 4); },
      [](int *out) { tiled<false><<<BLOCKS, THREADS>>>(out, USED, 4); });
  compare(
      "Shuffles in the first warp only", BLOCKS,
      [](int *out) { block_sum<true><<<BLOCKS, THREADS>>>(out); },
      [](int *out) { block_sum<false><<<BLOCKS, THREADS>>>(out); });
  compare(
      "Shuffles in a 16x16 block", COUNT,
      [](int *out) { warp_sums<true><<<BLOCKS, dim3(16, 16)>>>(out); },
      [](int *out) { warp_sums<false><<<BLOCKS, THREADS>>>(out); });
}
