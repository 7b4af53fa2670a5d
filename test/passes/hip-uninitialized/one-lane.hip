// Variables that only a seeded lane sets reach the warp, whatever the other lanes do with theirs.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// RUN: hipcc -O0 -I%S/../../programs %s -o %t && %intel %t | FileCheck %s
// CHECK: {{^}}0 0 0 0{{$}}
#include "case.h"
#include <random>

struct Pair { int first; double second; };
NOINLINE int pass_on(int value, int source) { return __shfl_sync(~0u, value, source); }

template <int LENGTH> __device__ void through_array(int source, int *tickets, int *wrong) {
  int values[LENGTH];
  if (threadIdx.x == source) {
#pragma unroll
    for (int i = 0; i < LENGTH; i++) values[i] = atomicAdd(tickets, 1);
  }
  atomicAdd(wrong, __shfl_sync(~0u, values[LENGTH - 1], source) != LENGTH - 1);
}

__global__ void draw(int source, int *tickets, int *wrong) {
  int ticket;
  Pair pair;
  if (threadIdx.x == source) ticket = atomicAdd(tickets, 1) + 5, pair = {3, 0.5};
  // The other lanes branch on what they never set.
  if (ticket > 2) ticket *= 2;
  atomicAdd(wrong, pass_on(ticket, source) != 10);
  atomicAdd(wrong + 1, __shfl_sync(~0u, pair.second, source) != 0.5);
  through_array<4>(source, tickets + 1, wrong + 2);
  through_array<40>(source, tickets + 2, wrong + 3);
}

int main() {
  std::mt19937 random(1);
  int *wrong = zeros<int>(4);
  for (int round = 0; round < 8; round++) draw<<<1, 32>>>(random() % 32, zeros<int>(3), wrong);
  show(wrong, 4);
}
