// RUN: hipcc %s -o %t
// RUN: %t 2>&1 | FileCheck %s
// CHECK-DAG: a kernel aborted: it called a bad function pointer
// CHECK-DAG: failed 1, reached 1
#include <hip/hip_runtime.h>

__device__ void mark(int *reached) { *reached = 3; }
__device__ void (*table[2])(int *) = {mark, nullptr};

__global__ void k(int *reached, int which) {
  *reached = 1;
  table[which](reached);
  *reached = 2;
}

int main() {
  int *reached;
  if (hipHostMalloc((void **)&reached, sizeof(int), 0) != hipSuccess) return 1;
  k<<<1, 1>>>(reached, 1);
  bool failed = hipDeviceSynchronize() == hipErrorLaunchFailure;
  printf("failed %d, reached %d\n", failed, *reached);
}
