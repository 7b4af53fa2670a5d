// Code that was built for another device runs, unless it depends on a feature that this one lacks.
//
// RUN: hipcc -O1 --device=intel-gpu %s -o %t
// RUN: %pocl %t 2>&1 | FileCheck %s --check-prefixes=CHECK,POCL
// RUN: %intel %t 2>&1 | FileCheck %s
// CHECK: hipspv: cannot load kernel some_lanes: it was built for device 'intel-gpu' and needs feature 'sub-groups-diverge'
// POCL: hipspv: cannot load kernel long_list: it was built for device 'intel-gpu' and needs feature 'parameters-2048'
// CHECK: {{^}}0 failures
//
// RUN: hipcc -O1 --device=intel-cpu -DHALF %s -o %t.half
// RUN: %intel %t.half
// RUN: %pocl not %t.half 2>&1 | FileCheck %s --check-prefix=HALF
// HALF: hipspv: cannot load kernel square: it was built for device 'intel-cpu' and needs feature 'fp16', which {{.*}} lacks; build with --device-features=-fp16
#include <hip/hip_runtime.h>
#include "Inputs/check.h"

#ifdef HALF

extern "C" __global__ void square(_Float16 *x) { *x *= *x; }

int main() {
  _Float16 *x = upload<_Float16>({3});
  LAUNCH(hipSuccess, square<<<1, 1>>>(x));
  CHECK(holds(x, {9}));
  return failures;
}

#else

struct Large {
  int numbers[400];
};

__device__ __noinline__ int neighbour(int value) { return __shfl_xor(value, 1); }

extern "C" __global__ void all_lanes(int *out) {
  int other = neighbour(threadIdx.x);
  if (threadIdx.x < 2) out[threadIdx.x] = other;
}
extern "C" __global__ void some_lanes(int *out) {
  if (threadIdx.x < 2) out[threadIdx.x] = neighbour(threadIdx.x);
}
extern "C" __global__ void long_list(int *out, Large large) { *out = large.numbers[*out]; }

int main() {
  int *out = zeros<int>(2);
  LAUNCH(hipSuccess, all_lanes<<<1, 64>>>(out));
  CHECK(holds(out, {1, 0}));
  LAUNCH(hipErrorNotSupported, some_lanes<<<1, 64>>>(out));
  long_list<<<1, 1>>>(out, {});
  fprintf(stderr, "%d failures\n", failures);
}

#endif
