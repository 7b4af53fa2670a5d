// A thread sees what another stored through its copy of a `__restrict__` pointer.
//
// RUN: hipcc -O3 -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// CHECK-COUNT-4: {{^}}11 10 13 12{{$}}
#include "case.h"

// Within one thread, the second store provably misses the cell that is read.
#define EXCHANGE(wait)                                                                             \
  long t = threadIdx.x;                                                                            \
  int *mine = cells + 8 * t;                                                                       \
  *mine = -1;                                                                                      \
  wait;                                                                                            \
  if (t % 2 == 0) mine[8] = t + 10;                                                                \
  wait;                                                                                            \
  if (t % 2 == 1) mine[-8] = t + 10;                                                               \
  wait;                                                                                            \
  out[t] = *mine;

__device__ __forceinline__ void inlined(int *__restrict__ cells, int *out) { EXCHANGE(__syncthreads()) }
NOINLINE void called(int *__restrict__ cells, int *out) { EXCHANGE(__syncthreads()) }
NOINLINE void in_warp(int *__restrict__ cells, int *out) { EXCHANGE(__syncwarp()) }

__global__ void direct(int *__restrict__ cells, int *__restrict__ out) { EXCHANGE(__syncthreads()) }
__global__ void through_inlined(int *cells, int *out) { inlined(cells, out); }
__global__ void through_called(int *cells, int *out) { called(cells, out); }
__global__ void through_warp(int *cells, int *out) { in_warp(cells, out); }

int main() {
  for (auto kernel : {direct, through_inlined, through_called, through_warp}) {
    int *out = zeros<int>(4);
    kernel<<<1, 4>>>(zeros<int>(32), out);
    show(out, 4);
  }
}
