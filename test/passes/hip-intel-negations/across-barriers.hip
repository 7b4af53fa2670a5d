// Seeded numbers, negated in every way before a barrier or a shuffle, are the host's after it.
//
// RUN: hipcc -O2 -std=c++17 -I%S/../../programs %s -o %t
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// RUN: hipcc -O0 -std=c++17 -I%S/../../programs %s -o %t && %intel %t | FileCheck %s
// CHECK: {{^}}0 wrong
#include "case.h"
#include <cstring>
#include <random>

constexpr int THREADS = 96, WAYS = 8;

template <class T> __host__ __device__ T negated(int way, T x, int thread) {
  std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long> bits, one = 1;
  switch (way) {
  case 0: return -x;
  case 1: return x * -1;
  case 2: return x / -1;
  case 3: return T(-0.0) - x;
  case 4: return -T(thread + 1) * 4;
  case 5: return copysign(x, T(-2));
  case 6: return x * (thread % 3 ? -1 : 1);
  default:
    __builtin_memcpy(&bits, &x, sizeof x);
    bits ^= one << (8 * sizeof x - 1);
    __builtin_memcpy(&x, &bits, sizeof x);
    return x;
  }
}

template <class T, int... way> __global__ void keep(const T *in, T *out) {
  int t = threadIdx.x;
  T kept[] = {negated(way, in[t], t)...};
  ((out[way * THREADS + t] = kept[way]), ...);
  __syncthreads();
  t = __shfl(t, t % 32);
  ((out[(WAYS + way) * THREADS + t] = kept[way]), ...);
}

template <class T> int count_wrong() {
  std::mt19937 random(1);
  std::vector<T> in(THREADS), got(2 * WAYS * THREADS);
  for (T &x : in) x = int(random() % 2001) - 1000;
  T *out = upload(got);
  keep<T, 0, 1, 2, 3, 4, 5, 6, 7><<<1, THREADS>>>(upload(in), out);
  CHECK(hipMemcpy(got.data(), out, got.size() * sizeof(T), hipMemcpyDeviceToHost));
  int wrong = 0;
  for (size_t i = 0; i < got.size(); i++)
    if (got[i] != negated<T>(i / THREADS % WAYS, in[i % THREADS], i % THREADS) && !wrong++)
      printf("way %zu\n", i / THREADS % WAYS);
  return wrong;
}

int main() { printf("%d wrong\n", count_wrong<float>() + count_wrong<double>()); }
