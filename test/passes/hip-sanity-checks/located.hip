// Errors name the user's lines without -g, at every level, all in one run.
// RUN: rm -f %t.o
// RUN: not hipcc -O0 -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not='Stack dump'
// RUN: not hipcc -O2 -c %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not='Stack dump'
// RUN: not test -e %t.o
#include <hip/hip_runtime.h>

__device__ int forgotten(int);
__device__ int unreached() { return forgotten(0); }

// CHECK: hipspv found 2 errors
__device__ int lane() {
  int id;
  // CHECK-DAG: located.hip:[[@LINE+1]]:3: error: '%smid' is no PTX register that is declared or supported
  asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
  return id;
}

__global__ void k(int *out) {
  // CHECK-DAG: located.hip:[[@LINE+1]]:12: note: called from kernel 'k(int*)'
  out[0] = lane();
  // CHECK-DAG: located.hip:[[@LINE+1]]:12: error: undefined device function 'forgotten(int)'
  out[1] = forgotten(1);
}
