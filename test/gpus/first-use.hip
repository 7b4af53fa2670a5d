// A kernel is built when it is first used, and one that the device cannot run spares the others.
//
// RUN: hipcc -O2 %s -o %t
// RUN: %intel HIPSPV_WITHOUT=atomic-int64 %t 2>&1 | FileCheck %s
// CHECK: cannot load kernel {{.*}}wide{{.*}}'atomic-int64'
// CHECK: hipErrorNotSupported 7
//
// Intel's compiler sees only the two that are launched, and its refusal would be noticed.
// RUN: printf '#!/bin/sh\necho >> %t.builds\n' > %t.sh && chmod +x %t.sh && rm -f %t.builds
// RUN: %level-zero TEST_GPU=pvc TEST_GPU_OCLOC=%t.sh %t && test $(wc -l < %t.builds) = 2
// RUN: %level-zero TEST_GPU=pvc TEST_GPU_OCLOC=false not --crash %t
// RUN: %dg2 %python %S/../support/load_kernels.py %t | grep -x 3
#include "../programs/case.h"

__global__ void wide(unsigned long long *total) { atomicAdd(total, 1ull); }
__global__ void narrow(int *out) { *out = 7; }
__global__ void unused(int *out) { *out = 8; }

int main() {
  int *out = zeros<int>(2);
  wide<<<1, 1>>>((unsigned long long *)out);
  printf("%s ", hipGetErrorName(hipGetLastError()));
  narrow<<<1, 1>>>(out);
  show(out, 1);
}
