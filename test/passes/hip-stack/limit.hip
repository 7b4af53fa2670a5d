// hipLimitStackSize takes effect once the module is loaded too, for every thread of a full block
// that keeps its stack across a barrier, and for kernels that run at once.
// RUN: hipcc -O1 %s -o %t
// RUN: %cpu %t
// RUN: %pocl %t
// RUN: %intel %t
#include <hip/hip_runtime.h>
#include "../../runtime/Inputs/gate.h"

// Takes at least 32 bytes a level under nvcc, whose frames are multiples of 16.
__device__ unsigned sum(const unsigned &seed, int depth) {
  volatile unsigned kept[4] = {seed, 0, 0, (unsigned)depth};
  unsigned next = seed + 1;
  return depth ? sum(next, depth - 1) + kept[0] + kept[3] : 0;
}

// One thread in 64 goes deep.
__global__ void sums(unsigned *out, int depth, int words) {
  unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  volatile unsigned *own = (unsigned *)__builtin_alloca(words * sizeof(unsigned));
  own[words - 1] = thread;
  __syncthreads();
  out[thread] = sum(thread, thread % 64 ? 3 : depth) + own[words - 1];
}

size_t limit() {
  size_t bytes;
  OK(hipDeviceGetLimit(&bytes, hipLimitStackSize));
  return bytes;
}

void reaches(int depth, int blocks, int threads) {
  std::vector<unsigned> wanted;
  for (unsigned thread = 0; thread < blocks * threads; thread++) {
    unsigned levels = thread % 64 ? 3 : depth;
    wanted.push_back(levels * (thread + levels) + thread);
  }
  unsigned *outs[3];
  for (unsigned *&out : outs) out = zeros<unsigned>(wanted.size());
  for (unsigned *out : outs) LAUNCH(hipSuccess, sums<<<blocks, threads, 0, new_stream()>>>(out, depth, 5));
  for (unsigned *out : outs) CHECK(holds(out, wanted));
}

void overflows(int depth) {
  LAUNCH(hipSuccess, sums<<<1, 64>>>(zeros<unsigned>(64), depth, 5));
  FAILS(hipErrorLaunchFailure, hipDeviceSynchronize());
  OK(hipDeviceReset());
}

int main() {
  CHECK(limit() == 1024);
  reaches(1024 / 32, 2, 64);
  OK(hipDeviceSetLimit(hipLimitStackSize, 32761));
  CHECK(limit() == 32768);
  reaches(32768 / 32, 20, 1024);
  OK(hipDeviceSetLimit(hipLimitStackSize, 512 << 10));
  FAILS(hipErrorInvalidValue, hipDeviceSetLimit(hipLimitStackSize, (512 << 10) + 1));
  reaches((512 << 10) / 32, 20, 64);
  overflows(1 << 20);
  CHECK(limit() == 1024);
  overflows(1000);
  return failures;
}
