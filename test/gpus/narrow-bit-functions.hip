// Bit functions and conversions see only the bits of a narrow number, whatever a register held before.
//
// RUN: hipcc -O2 %s -o %t
// RUN: %zink %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// CHECK-COUNT-4: : 0 wrong
#include "../programs/case.h"

template <class T> __host__ __device__ T churn(unsigned seed, int trips) {
  T value = seed * 5135;
  for (int i = 0; i < trips; i++) value = (signed char)(value * 3 + i);
  return value;
}

template <class T> __host__ __device__ unsigned summary(T value) {
  unsigned word = value;
  unsigned all = __builtin_popcount(word) + 37 * __builtin_popcountll(value);
  all = all * 37 + __builtin_clz(word | 1) + 41 * __builtin_ctz(word | 1u << 31);
  all = all * 37 + __builtin_bitreverse32(word) + __builtin_bswap32(word);
  return all * 37 + word / 7 + (word >> 3) + unsigned(float(value) + 40000);
}

template <class T> __global__ void summarise(unsigned *out) {
  out[threadIdx.x] = summary(churn<T>(threadIdx.x, threadIdx.x % 4));
}

template <class T> void compare(const char *name) {
  unsigned *out, got[256];
  CHECK(hipMalloc(&out, sizeof got));
  summarise<T><<<1, 256>>>(out);
  CHECK(hipMemcpy(got, out, sizeof got, hipMemcpyDeviceToHost));
  int wrong = 0;
  for (unsigned i = 0; i < 256; i++) wrong += got[i] != summary(churn<T>(i, i % 4));
  printf("%s: %d wrong\n", name, wrong);
  CHECK(hipFree(out));
}

int main() {
  compare<unsigned char>("unsigned char");
  compare<signed char>("signed char");
  compare<unsigned short>("unsigned short");
  compare<short>("short");
}
