// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %intel %t | FileCheck %s
// CHECK: {{^}}-1 3 1{{$}}
#include "case.h"

__global__ void k(int *out, unsigned chosen) {
  if (threadIdx.x != chosen) return;
  out[1] = threadIdx.x;
  out[2] = threadIdx.y + blockDim.y;
  --*out;
}

int main() {
  int *out = zeros<int>(3);
  k<<<1, 32>>>(out, 3);
  show(out, 3);
}
