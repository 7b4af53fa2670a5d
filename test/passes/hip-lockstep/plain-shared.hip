// With the option, a warp transposes through shared memory that is not volatile.
//
// RUN: env HIPSPV_OPTIONS=lockstep=shared hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// CHECK: {{^}}0 wrong
#include "case.h"

__global__ void transpose(int *wrong) {
  __shared__ int tiles[2][128];
  int lane = threadIdx.x % 32, *tile = tiles[threadIdx.x / 32];
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < 4; i++) tile[4 * lane + i] = round + 4 * lane + i;
    for (int i = 0; i < 4; i++)
      if (tile[32 * i + lane] != round + 32 * i + lane) atomicAdd(wrong, 1);
  }
}

int main() {
  int *wrong = zeros<int>(1), count;
  transpose<<<2, 64>>>(wrong);
  CHECK(hipMemcpy(&count, wrong, sizeof count, hipMemcpyDeviceToHost));
  printf("%d wrong\n", count);
}
