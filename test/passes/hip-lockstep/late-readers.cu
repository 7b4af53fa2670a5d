// A block's sum, used again without a second barrier. On a GPU every warp has read the partial sums
// long before the first one has its next.
//
// RUN: cucc -Xcompiler -Rpass=hip %s -o %t 2>&1 | FileCheck %s --check-prefix=REMARK --implicit-check-not="the block waits"
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// CHECK: {{^}}0 of 2048 differ
#include <cstdio>
#include <random>

constexpr int threads = 256, rounds = 4;

__device__ int warpSum(int value) {
  for (int distance = 16; distance; distance /= 2) value += __shfl_xor_sync(~0u, value, distance);
  return value;
}

template <bool isCareful> __global__ void centre(const int *values, int *results) {
  __shared__ int partial[32];
  if (threadIdx.x < 32) partial[threadIdx.x] = 0;
  __syncthreads();
  for (int i = threadIdx.x, round = 0; round < rounds; round++, i += threads) {
    int sum = warpSum(values[i]);
    // REMARK: late-readers.cu:[[#@LINE+1]]:{{.*}}centre<false>{{.*}}the block waits here
    partial[threadIdx.x / 32] = sum;
    __syncthreads();
    results[i] = values[i] - warpSum(partial[threadIdx.x % 32]);
    if constexpr (isCareful) __syncthreads();
  }
}

int main() {
  constexpr int count = threads * rounds;
  int *values, *results, sums[rounds] = {}, wrong = 0;
  cudaMallocManaged(&values, count * sizeof(int)), cudaMallocManaged(&results, 2 * count * sizeof(int));
  std::mt19937 random(5);
  for (int i = 0; i < count; i++) sums[i / threads] += values[i] = random() % 1000;
  centre<false><<<1, threads>>>(values, results);
  centre<true><<<1, threads>>>(values, results + count);
  cudaDeviceSynchronize();
  for (int i = 0; i < 2 * count; i++) wrong += results[i] != values[i % count] - sums[i % count / threads];
  std::printf("%d of %d differ\n", wrong, 2 * count);
}
