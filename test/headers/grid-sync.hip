// A grid can synchronise only in a cooperative launch.
//
// RUN: hipcc %s -o %t && %cpu %t 2>&1 | FileCheck %s
// CHECK: hipspv: grid.sync() needs a cooperative launch
// CHECK: hipErrorLaunchFailure
#include <hip/hip_cooperative_groups.h>

__global__ void kernel() { cooperative_groups::this_grid().sync(); }

int main() {
  kernel<<<2, 32>>>();
  puts(hipGetErrorName(hipDeviceSynchronize()));
}
