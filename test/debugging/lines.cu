// Profilers read a kernel's lines from a file that outlasts the program.
// RUN: rm -rf %t.cache && cucc -lineinfo %s -o %t && env HIPSPV_CACHE=%t.cache %cpu %t | FileCheck %s --check-prefix=RESULT
// RUN: llvm-objdump -dl %t.cache/native/*.so | FileCheck %s
// A damaged file is replaced, and the program runs without one too.
// RUN: echo > %t.cache/native/*.so; env HIPSPV_CACHE=%t.cache %cpu %t | FileCheck %s --check-prefix=RESULT
// RUN: env HIPSPV_CACHE=off %cpu %t | FileCheck %s --check-prefix=RESULT
// RUN: rm -r %t.cache/native && cucc %s -o %t && env HIPSPV_CACHE=%t.cache %cpu %t && test ! -e %t.cache/native
#include <cstdio>

// CHECK-LABEL: <_Z5rootsPf.form.0>:
__global__ void roots(float *data) {
  float x = data[threadIdx.x];
  // CHECK: lines.cu:[[@LINE+2]]{{$}}
  // CHECK-NEXT: sqrtps
  float root = sqrtf(x);
  data[threadIdx.x] = root + 1;
}

int main() {
  float *data;
  cudaMallocManaged(&data, 32 * sizeof(float));
  data[31] = 9;
  roots<<<1, 32>>>(data);
  cudaDeviceSynchronize();
  // RESULT: 4
  printf("%g\n", data[31]);
}
