// Device output keeps its place among the host's, and an abort is an error, not the process's end.
//
// RUN: hipcc -O1 %s -o %t
// RUN: env HIPSPV_OPTIONS=contract=chipstar hipcc -O1 %s -o %t.chipstar
// RUN: %cpu %t 2>&1 | FileCheck %s
// RUN: %pocl %t 2>&1 | FileCheck %s
// RUN: %intel %t 2>&1 | FileCheck %s
// RUN: %pocl %t.chipstar 2>&1 | FileCheck %s
// RUN: %intel %t.chipstar 2>&1 | FileCheck %s
#include <hip/hip_runtime.h>
#include "Inputs/check.h"
#include <assert.h>
#include <unistd.h>

__global__ void say(int number) { printf("device %d\n", number); }
__global__ void insist(int value) { assert(value == 0); }
__global__ void quit() { abort(); }

int main() {
  // CHECK: host 1
  // CHECK-NEXT: device 2
  // CHECK-NEXT: host 3
  // CHECK-NEXT: device 4
  // CHECK-NEXT: host 5
  int *x = zeros<int>(1), copy;
  printf("host 1\n");
  say<<<1, 1>>>(2);
  OK(hipDeviceSynchronize());
  printf("host 3\n");
  say<<<1, 1>>>(4);
  OK(hipMemcpy(&copy, x, 4, hipMemcpyDeviceToHost));
  printf("host 5\n");

  // CHECK-NEXT: device 6
  // CHECK-NEXT: host 7
  hipEvent_t event;
  OK(hipEventCreate(&event));
  say<<<1, 1>>>(6);
  OK(hipEventRecord(event));
  while (hipEventQuery(event) == hipErrorNotReady) usleep(1000);
  printf("host 7\n");
  fflush(stdout);

  // CHECK: value == 0
  // CHECK: hipspv: a kernel aborted: an assertion failed
  insist<<<1, 1>>>(0);
  OK(hipDeviceSynchronize());
  LAUNCH(hipSuccess, insist<<<1, 1>>>(1));
  FAILS(hipErrorAssert, hipMemcpy(&copy, x, 4, hipMemcpyDeviceToHost));
  LAUNCH(hipErrorAssert, say<<<1, 1>>>(0));
  FAILS(hipErrorAssert, hipDeviceSynchronize());
  OK(hipDeviceReset());

  // Nobody waits for these but the exit.
  // CHECK-NEXT: device 8
  // CHECK-NEXT: hipspv: a kernel aborted: it called abort() or trapped
  // CHECK-NOT: {{.}}
  insist<<<1, 1>>>(0);
  OK(hipDeviceSynchronize());
  say<<<1, 1>>>(8);
  quit<<<1, 64>>>();
  return failures;
}
