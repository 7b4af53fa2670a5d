// What Mesa gets wrong by itself: private and shared memory at address zero, packed arguments, a
// barrier in a called function, and a load that no thread reaches.
//
// RUN: hipcc -O2 %s -o %t
// RUN: %rusticl %t | FileCheck %s
// RUN: %zink %t | FileCheck %s
// CHECK: text
// CHECK-NEXT: 70000 1 0 2
#include "../programs/case.h"

struct __attribute__((packed)) Packed { char c; int i; };

NOINLINE int passed(int *place, int value) {
  *place = value;
  __syncthreads();
  return *place;
}

__global__ void kernel(int *out, Packed packed, int (*function)(), const int *null) {
  __shared__ int shared;
  char text[] = {'t', 'e', 'x', packed.c, 0};
  printf("%s\n", text);
  out[0] = packed.i, out[1] = function == nullptr, out[2] = null ? *null : 0;
  out[3] = passed(&shared, 1) + passed(&shared, 1);
}

int main() {
  int *out = zeros<int>(4);
  kernel<<<1, 1>>>(out, {'t', 70000}, nullptr, nullptr);
  show(out, 4);
}
