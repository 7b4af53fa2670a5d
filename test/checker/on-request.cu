// RUN: cucc --sanitize %s -o %t.faulty && cucc --sanitize -DFIXED %s -o %t.fixed
// RUN: env HIPSPV_SANITIZE=leaks,api-errors %python %S/Inputs/verdicts.py %s %t.faulty %t.fixed
#include "Inputs/cases.h"

// RUN: %t.faulty never_freed 2>&1 | count 0
// RUN: %t.faulty launch_too_large 2>&1 >/dev/null | count 0
// RUN: env HIPSPV_SANITIZE=leak not %t.fixed never_freed 2>&1 | FileCheck %s
// CHECK: HIPSPV_SANITIZE takes accesses, {{.*}}, or one after no-, not "leak"

CASE(never_freed) {
// SAYS: leak of 3000 bytes of device memory in 3 allocations
void run() {
  for (volatile int i = 0; i < 3; i = i + 1) {
    void *memory;
    cudaMalloc(&memory, 1000); // FAULT: leak
    WRONG(, cudaFree(memory));
  }
}
}

CASE(left_to_a_reset) {
void run() {
  void *memory;
  cudaMallocHost(&memory, 64); // FAULT: leak of 64 bytes of pinned memory
  WRONG(, cudaFreeHost(memory));
  cudaDeviceReset();
  puts("reset");
}
}

CASE(never_freed_on_the_device) {
__device__ void *kept;
__global__ void keep() {
  kept = malloc(24); // FAULT: leak of 24 bytes of the device's heap
  WRONG(, free(kept));
}
void run() { keep<<<1, 1>>>(); }
}

CASE(launch_too_large) {
__global__ void nothing() {}
void run() {
  nothing<<<1, WRONG(2048, 1024)>>>(); // FAULT: a call failed: invalid configuration
  puts("launched");
}
}

CASE(second_free) {
void run() {
  void *memory;
  cudaMalloc(&memory, 8);
  cudaFree(memory);
  WRONG(cudaFree(memory), ); // FAULT: a call failed: invalid argument
  puts("freed");
}
}
