// Meetings that the random kernels do not have, and the built-ins of chipStar's headers.
//
// RUN: hipcc -O1 %s -o %t
// RUN: %cpu %t 2>&1 | FileCheck %s
// RUN: %pocl %t 2>&1 | FileCheck %s
// RUN: %intel %t 2>&1 | FileCheck %s
#include "../../programs/case.h"

// Lanes in both arms of a branch exchange values.
// CHECK: 101 0 103 6 105 12
__global__ void both_arms(int *out) {
  __shared__ int cells[6];
  int t = threadIdx.x;
  if (t & 1) {
    cells[t] = __shfl_xor_sync(~0u, t + 100, 1);
    __syncwarp();
    out[t] = cells[t];
  } else {
    cells[t] = t * 3;
    out[t] = __shfl_xor_sync(~0u, cells[t], 1);
    __syncwarp();
  }
}

// The mask names lanes that wait at a barrier instead. That is undefined, and must not hang.
// CHECK-NEXT: 7 7 7 0 0 0
__global__ void mask_too_wide(int *out) {
  if (threadIdx.x < 3) out[threadIdx.x] = __ballot_sync(~0u, 1);
  __syncthreads();
}

#define BUILTIN(function, symbol) __device__ __attribute__((convergent)) function __asm__(symbol)
BUILTIN(double shuffle(double, unsigned), "_Z23intel_sub_group_shuffledj");
BUILTIN(float shuffle_xor(float, unsigned), "_Z27intel_sub_group_shuffle_xorfj");
BUILTIN(int group_all(int), "_Z14work_group_alli");
BUILTIN(int group_any(int), "_Z14work_group_anyi");
BUILTIN(int group_sum(int), "_Z21work_group_reduce_addi");

// CHECK-NEXT: 0 0 141013 141012 141015 141014
__global__ void builtins(int *out) {
  int t = threadIdx.x;
  if (t < 2) return;
  out[t] = group_sum(t) * 10000 + group_all(t > 1) * 1000 + group_any(t < 2) * 100 +
           shuffle(t * 2.5, 4) + shuffle_xor(t, 1);
}

NOINLINE void require(bool holds) { if (!holds) abort(); }

// An aborting thread must not keep the others at a barrier, and they end with it.
// CHECK-NEXT: a kernel aborted
// CHECK-NEXT: 0 0 0 0 0 0
__global__ void aborts(int *out) {
  int sum = 0;
  for (int round = 0; round < 2; round++) {
    require(threadIdx.x != 1 || round == 0);
    sum += __syncthreads_count(1) + round;
  }
  out[threadIdx.x] = sum;
}

int main() {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  int *out = zeros<int>(6);
  both_arms<<<1, 6>>>(out);
  show(out, 6);
  mask_too_wide<<<1, 6>>>(out = zeros<int>(6));
  show(out, 6);
  builtins<<<1, 6>>>(out = zeros<int>(6));
  show(out, 6);

  CHECK(hipHostMalloc((void **)&out, 6 * sizeof(int), 0));
  for (int t = 0; t < 6; t++) out[t] = 0;
  aborts<<<1, 6>>>(out);
  bool failed = hipDeviceSynchronize() == hipErrorLaunchFailure;
  printf("%d %d %d %d %d %d\n", out[0], out[1], out[2], out[3], out[4], out[5]);
  return !failed;
}
