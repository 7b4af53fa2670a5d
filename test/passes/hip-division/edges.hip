// Seeded quotients and remainders, with zero, -1 and the ends of each type among the operands.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// RUN: hipcc -O0 -I%S/../../programs %s -o %t && %intel %t | FileCheck %s
// CHECK-COUNT-6: {{^}}0 of 512 differ
#include "case.h"
#include <limits>
#include <random>

constexpr int COUNT = 256;

template <class T> __global__ void divide(const T *a, const T *b, T *out) {
  int t = threadIdx.x;
  out[t] = a[t] / b[t], out[COUNT + t] = a[t] % b[t];
}

template <class T> void compare() {
  using Limits = std::numeric_limits<T>;
  std::mt19937_64 random(sizeof(T));
  T edges[] = {0, 1, T(-1), 7, Limits::min(), Limits::max()};
  std::vector<T> a(COUNT), b(COUNT), out(2 * COUNT);
  for (int i = 0; i < COUNT; i++) {
    a[i] = i < 36 ? edges[i / 6] : T(random() >> random() % 64);
    b[i] = i < 144 ? edges[i % 6] : T(random() >> random() % 64);
  }
  T *device = zeros<T>(out.size());
  divide<<<1, COUNT>>>(upload(a), upload(b), device);
  CHECK(hipMemcpy(out.data(), device, sizeof(T) * out.size(), hipMemcpyDeviceToHost));
  int wrong = 0;
  for (int i = 0; i < COUNT; i++) {
    _BitInt(128) x = a[i], y = b[i];
    wrong += (out[i] != (y ? T(x / y) : T(-1))) + (out[COUNT + i] != (y ? T(x % y) : T(-1)));
  }
  printf("%d of %zu differ\n", wrong, out.size());
}

int main() {
  compare<int>(), compare<unsigned>(), compare<short>(), compare<unsigned char>();
  compare<long long>(), compare<unsigned long long>();
}
