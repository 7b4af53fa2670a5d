// The codes and limits are those that nvcc 13.0 gives on an H100.
//
// RUN: hipcc -O1 %s -o %t && %intel %t 2>&1 | FileCheck %s
// RUN: hipcc -O0 -fgpu-rdc %s -o %t && %intel %t 2>&1 | FileCheck %s
//
// CHECK: hipspv: cannot launch {{.*}}: its __launch_bounds__ allow 128 threads in a block, not 129
#include "../../runtime/Inputs/check.h"

template <class, int threads> struct Plan {
  enum { size = threads };
};

template <int n> __global__ void __launch_bounds__(Plan<int, n>::size, 2) generic(int *count) {
  atomicAdd(count, 1);
}
__launch_bounds__(64) __global__ void declared(int *count);
__global__ void declared(int *count) { atomicAdd(count, 1); }
__global__ void __launch_bounds__(64) widened(int *count);
__global__ void __launch_bounds__(256) widened(int *count) { atomicAdd(count, 1); }
static __global__ void __launch_bounds__(0) zero(int *count) { atomicAdd(count, 1); }
static __global__ void __launch_bounds__(2048) beyond(int *count) { atomicAdd(count, 1); }

static void check(void (*kernel)(int *), int bound) {
  hipFuncAttributes attributes;
  int grid, block, resident, *count = zeros<int>(1);
  OK(hipFuncGetAttributes(&attributes, kernel));
  OK(hipOccupancyMaxPotentialBlockSize(&grid, &block, kernel));
  CHECK(attributes.maxThreadsPerBlock == bound && block == bound);

  LAUNCH(hipSuccess, kernel<<<1, bound>>>(count));
  if (bound < 1024) {
    LAUNCH(hipErrorInvalidValue, kernel<<<1, bound + 1>>>(count));
    LAUNCH(hipErrorInvalidValue, kernel<<<1, dim3(bound, 2)>>>(count));
    OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, bound + 1, 0));
    CHECK(resident > 0);
  }
  CHECK(holds(count, {bound}));
}

int main() {
  check(generic<128>, 128);
  check(generic<32>, 32);
  check(declared, 64);
  check(widened, 256);
  check(zero, 1024);
  check(beyond, 1024);
  return failures;
}
