// A kernel with warp functions has a second form, which a device with sub-groups of 32 gets.
//
// RUN: hipcc -O2 %s -o %t && rm -f %t.log
// RUN: %dg2 TEST_GPU_LOG=%t.log %t && grep -x __hipspv_direct_sum %t.log && rm %t.log
// RUN: %level-zero TEST_GPU_LOG=%t.log %t | grep -x 496 && grep -x sum %t.log && rm %t.log
// RUN: %pocl %t | grep -x 496
//
// If that form spills registers and the other does not, the other runs.
// RUN: printf '#!/bin/sh\nmkdir %t.first && echo spilled around 9\nexit 0\n' > %t.sh && chmod +x %t.sh
// RUN: rm -rf %t.first && %level-zero TEST_GPU_OCLOC=%t.sh TEST_GPU_LOG=%t.log %t && grep -x sum %t.log
#include "../programs/case.h"

extern "C" __global__ void sum(int *out) {
  int value = threadIdx.x;
  for (int step = 16; step; step /= 2) value += __shfl_xor_sync(~0u, value, step);
  if (threadIdx.x == 5) *out = value;
}

int main() {
  int *out = zeros<int>(1);
  sum<<<1, 32>>>(out);
  show(out, 1);
}
