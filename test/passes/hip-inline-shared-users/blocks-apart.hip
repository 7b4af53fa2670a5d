// Blocks that run at the same time keep their shared memory apart, whichever function names it.
// PoCL is given more threads than a machine has cores, so that blocks overlap.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %pocl env POCL_CPU_MAX_CU_COUNT=16 %t | FileCheck %s
// CHECK: {{^}}0 0 0{{$}}
#include "case.h"

__shared__ int everywhere;
NOINLINE void put(int value) { everywhere = value; }
NOINLINE int get() { return everywhere; }

NOINLINE int own(int value, bool store) {
  __shared__ int inside;
  if (store) inside = value;
  return inside;
}

NOINLINE void put_at(int *cell, int value) { *cell = value; }
NOINLINE int get_at(int *cell) { return *cell; }

NOINLINE int dawdle(volatile int *count) {
  int sum = 0;
  for (int i = 0; i < 20000; i++) sum += *count;
  return sum;
}

__global__ void k(int *wrong, int *zero) {
  __shared__ int passed;
  int block = blockIdx.x;
  put(block);
  own(block, true);
  put_at(&passed, block);
  block += dawdle(zero);
  if (get() != block || everywhere != block) atomicAdd(wrong, 1);
  if (own(0, false) != block) atomicAdd(wrong + 1, 1);
  if (get_at(&passed) != block) atomicAdd(wrong + 2, 1);
}

int main() {
  int *wrong = zeros<int>(3);
  k<<<4096, 1>>>(wrong, zeros<int>(1));
  show(wrong, 3);
}
