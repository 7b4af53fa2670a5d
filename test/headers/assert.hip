// A failed assertion says what CUDA's says, and a true one says nothing.
//
// RUN: hipcc %s -o %t
// RUN: %t 9 2>&1 | FileCheck %s --check-prefix=QUIET --implicit-check-not=Assertion
// RUN: (%t 3 || true) 2>&1 | FileCheck %s

#include <hip/hip_runtime.h>

__global__ void kernel(unsigned bad) {
  // CHECK: assert.hip:[[@LINE+1]]: void kernel(unsigned int): block: [0,1,0], thread: [3,0,0] Assertion `threadIdx.x * blockIdx.y % 8 != bad` failed.
  assert(threadIdx.x * blockIdx.y % 8 != bad);
}

int main(int, char **arguments) {
  kernel<<<dim3(1, 2), 4>>>(atoi(arguments[1]));
  // QUIET: hipSuccess
  // CHECK-NOT: hipSuccess
  puts(hipGetErrorName(hipDeviceSynchronize()));
}
