// Every thread takes a lock in turn, in global and in shared memory. On other drivers
// than PoCL that depends on which kernels they choose to vectorise.
//
// RUN: hipcc -O2 %s -o %t
// RUN: %cpu %t
// RUN: %pocl %t
#include <hip/hip_runtime.h>
#include "Inputs/check.h"

__device__ void add_locked(int *lock, int *total, int term) {
  while (atomicCAS(lock, 0, 1)) {}
  __threadfence();
  *total += term;
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void count(int *lock, int *total) {
  __shared__ int block_lock, block_total;
  if (threadIdx.x == 0) block_lock = block_total = 0;
  __syncthreads();
  add_locked(&block_lock, &block_total, 1);
  __syncthreads();
  add_locked(lock, total, block_total);
}

int main() {
  int *total = zeros<int>(1);
  LAUNCH(hipSuccess, count<<<8, 64>>>(zeros<int>(1), total));
  CHECK(holds(total, {8 * 64 * 64}));
  return failures;
}
