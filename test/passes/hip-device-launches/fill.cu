// A fill from the device comes between the launches around it.
//
// RUN: cucc -rdc=true %s -o %t && %cpu %t | FileCheck %s
// CHECK: 11110203
#include <cstdio>

__global__ void add(int *x, int term) { *x += term; }

__global__ void parent(int *x) {
  add<<<1, 1>>>(x, 0x11111111);
  cudaMemsetAsync(x, 2, 2);
  add<<<1, 1>>>(x, 1);
}

int main() {
  int *x;
  cudaMallocManaged(&x, sizeof *x);
  *x = 0;
  parent<<<1, 1>>>(x);
  cudaDeviceSynchronize();
  printf("%x\n", *x);
}
