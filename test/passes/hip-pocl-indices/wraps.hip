// Seeded tables, read at strides that wrap, give what the host reads. LLVM 19 has the same fault
// in the host's loop, which hipcc avoids.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// CHECK: {{^}}0 wrong
#include "case.h"
#include <random>

constexpr unsigned THREADS = 64;

template <unsigned STRIDE, unsigned SIZE> __global__ void gather(const int *table, int *out) {
  out[threadIdx.x] = table[threadIdx.x * STRIDE % SIZE];
}

template <unsigned STRIDE, unsigned SIZE> int count_wrong(const std::vector<int> &table) {
  std::vector<int> got(THREADS);
  int *out = zeros<int>(THREADS), wrong = 0;
  gather<STRIDE, SIZE><<<1, THREADS>>>(upload(table), out);
  CHECK(hipMemcpy(got.data(), out, THREADS * sizeof *out, hipMemcpyDeviceToHost));
  for (unsigned t = 0; t < THREADS; t++) wrong += got[t] != table[t * STRIDE % SIZE];
  return wrong;
}

int main() {
  std::mt19937 random(1);
  std::vector<int> table(1024);
  for (int &entry : table) entry = random();
  printf("%d wrong\n", count_wrong<2, 64>(table) + count_wrong<3, 64>(table) +
                           count_wrong<5, 128>(table) + count_wrong<7, 256>(table));
}
