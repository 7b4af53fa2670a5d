// RUN: not hipcc --device=rusticl -c %s -o %t 2>&1 | FileCheck %s

#include <hip/hip_runtime.h>

__global__ void k(float *out, float x) {
  // CHECK-DAG: located.hip:[[#@LINE + 1]]:{{.*}} error: this needs `double`, and device 'rusticl' lacks feature 'fp64'
  out[0] = x * 0.1;
  // CHECK-DAG: located.hip:[[#@LINE + 1]]:{{.*}} error: the intrinsic 'llvm.readcyclecounter' cannot be lowered
  out[1] = __builtin_readcyclecounter();
}
