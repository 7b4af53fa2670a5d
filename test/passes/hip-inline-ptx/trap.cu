// RUN: cucc %s -o %t && %cpu %t | FileCheck %s
// CHECK: cudaSuccess cudaErrorLaunchFailure
#include <cstdio>

__global__ void trap_if(int is_wanted) {
  asm volatile("{ .reg .pred p; setp.ne.s32 p, %0, 0; @p trap; }" ::"r"(is_wanted));
}

int main() {
  for (int is_wanted : {0, 1}) {
    trap_if<<<1, 1>>>(is_wanted);
    printf("%s ", cudaGetErrorName(cudaDeviceSynchronize()));
  }
}
