// Blocks and streams that wait for each other, CUDA's most local memory, affinity and sleep.
//
// RUN: hipcc -O2 %s -o %t
// RUN: %cpu timeout 60 %t
// RUN: %cpu timeout 60 %t one-core
#include <hip/hip_runtime.h>
#include "Inputs/check.h"
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

__global__ void meet(int *arrived, int expected) {
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < expected) {}
  }
  __syncthreads();
}

__global__ void large_locals(int *out, int count) {
  int table[(512 << 10) / 4];
  for (int i = 0; i < count; i++) table[i] = i ^ threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 63) *out = table[count - 1 - *out];
}

long context_switches() {
  rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_nvcsw + usage.ru_nivcsw;
}

// A thread that polls either wakes again and again, or uses the processor all the time.
bool is_asleep() {
  long switches = context_switches();
  clock_t start = clock();
  usleep(200'000);
  return context_switches() - switches < 10 && clock() - start < CLOCKS_PER_SEC / 50;
}

int main(int count, char **) {
  if (count > 1) {
    cpu_set_t one = {};
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    hipDeviceProp_t properties;
    OK(hipGetDeviceProperties(&properties, 0));
    CHECK(properties.multiProcessorCount == 1);
  }
  int *words = zeros<int>(3);
  meet<<<64, 64>>>(words, 64);
  for (int i = 0; i < 8; i++) {
    hipStream_t stream;
    OK(hipStreamCreate(&stream));
    meet<<<1, 32, 0, stream>>>(words + 1, 8);
  }
  large_locals<<<1, 64>>>(words + 2, 131072);
  CHECK(holds<int>(words, {64, 8, 131071 ^ 63}));
  CHECK(is_asleep() || is_asleep() || is_asleep());
  return failures;
}
