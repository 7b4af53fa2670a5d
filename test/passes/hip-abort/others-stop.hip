// Once a thread has failed, no other runs on: past a barrier, in a spin, in a loop or in a later block.
//
// REQUIRES: llvm19 || full
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: for kernel in 0 1 2 3 4 5; do %cpu timeout 60 %t $kernel && %pocl %t $kernel && %intel %t $kernel; done | FileCheck %s
// CHECK-COUNT-18: {{^}}stopped
// RUN: %cpu timeout 60 %t 6 | grep -x stopped
#include "case.h"
#include <cassert>

constexpr int BLOCKS = 4096;

__global__ void past_barrier(int size, volatile int *ran) {
  if (threadIdx.x == 7) assert(size > 0);
  __syncthreads();
  *ran = BLOCKS;
}

__global__ void spinning(int size, volatile int *ran) {
  if (threadIdx.x == 40) assert(size > 0), ran[1] = 1;
  while (!ran[1]) {}
  *ran = BLOCKS;
}

__global__ void voting(int size, volatile int *ran) {
  for (int left = 3; !__any_sync(~0u, left == 0);)
    if (threadIdx.x % 32 == 0) assert(size > 0), left--;
  *ran = BLOCKS;
}

__global__ void stepping(int size, volatile int *ran) {
  if (threadIdx.x == 0) assert(size > 0);
  for (int i = 0; i < 10; i += size) ran[1 + threadIdx.x] = i;
}

__global__ void later_blocks(int size, volatile int *ran) {
  if (threadIdx.x == 0) atomicAdd((int *)ran, 1);
  assert(size > 0 || threadIdx.x > 0);
}

__global__ void later_blocks_with_barrier(int size, volatile int *ran) {
  if (threadIdx.x == 0) atomicAdd((int *)ran, 1);
  __syncthreads();
  assert(size > 0 || threadIdx.x > 0);
}

__global__ void inside_loop(int size, volatile int *ran) {
  for (int i = 0; i < 10; i += size) {
    assert(ran[1 + threadIdx.x]++ < 5 || threadIdx.x > 0);
  }
}

int main(int, char **arguments) {
  void (*kernels[])(int, volatile int *) = {past_barrier, spinning,     voting,
                                            stepping,     later_blocks, later_blocks_with_barrier,
                                            inside_loop};
  int *ran;
  CHECK(hipHostMalloc(&ran, 4 * 65));
  ran[0] = ran[1] = 0;
  kernels[atoi(arguments[1])]<<<BLOCKS, 64>>>(0, ran);
  bool has_failed = hipDeviceSynchronize() == hipErrorAssert;
  puts(has_failed && *ran < BLOCKS / 4 ? "stopped" : "ran on");
}
