// Seeded unsigned indices that step back, in shared and local arrays, against signed ones.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// RUN: hipcc -O0 -I%S/../../programs %s -o %t && %intel %t | FileCheck %s
// CHECK: {{^}}0{{$}}
#include "case.h"
#include <random>

template <class T> NOINLINE T at(const T *middle, unsigned index) { return middle[index]; }

template <class T> __global__ void step_back(const unsigned *steps, int *wrong) {
  __shared__ T tile[128], rows[3][64];
  T own[16];
  unsigned t = threadIdx.x, step = steps[t];
  tile[t] = t, tile[64 + t] = 64 + t;
  for (int row = 0; row < 3; row++) rows[row][t] = 64 * row + t;
  for (int i = 0; i < 16; i++) own[i] = t + i;
  __syncthreads();
  T *middle = tile + 64;
  int wanted = 64 + int(t) - int(step);
  int count = (middle[t - step] != T(wanted)) + (at(middle, t - step) != T(wanted));
  count += (middle + (t - step - 2))[2] != T(wanted);
  count += rows[1][t - 1] != T(63 + t);
  count += (own + 8)[0u - step % 8] != T(t + 8 - step % 8);
  if (t == 0) count += middle[t - 1] != T(63);
  atomicAdd(wrong, count);
}

int main() {
  std::mt19937 random(1);
  std::vector<unsigned> steps(64);
  for (unsigned &step : steps) step = random() % 63;
  int *wrong = zeros<int>(1);
  step_back<char><<<1, 64>>>(upload(steps), wrong);
  step_back<int><<<1, 64>>>(upload(steps), wrong);
  step_back<double><<<1, 64>>>(upload(steps), wrong);
  show(wrong, 1);
}
