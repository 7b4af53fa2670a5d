// Seeded values, shifted by amounts below, at and past each width, against a model of PTX's `shl`
// and `shr`. Under nvcc the same program prints the same.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// RUN: hipcc -O0 -I%S/../../programs %s -o %t && %intel %t | FileCheck %s
// CHECK: 0 of 9216 differ
#include "case.h"
#include <random>

using Word = unsigned long long;
constexpr int COUNT = 1024, FORMS = 9;

__global__ void shift(const Word *values, const int *amounts, Word *out) {
  int at = blockIdx.x * blockDim.x + threadIdx.x, n = amounts[at];
  Word wide = values[at];
  unsigned x = wide;
  out += FORMS * at;
  out[0] = x << n, out[1] = x >> n, out[2] = (int)x >> n;
  out[3] = wide << n, out[4] = wide >> n, out[5] = (long long)wide >> n;
  out[6] = (1u << n) - 1, out[7] = (unsigned short)(x << n), out[8] = (x & 1u << n) != 0;
}

// One bit at a time.
template <class T> T left(T x, unsigned n) { return n && x ? left<T>(x << 1, n - 1) : x; }
template <class T> T right(T x, unsigned n) { return n && x >> 1 != x ? right<T>(x >> 1, n - 1) : x; }

int main() {
  std::mt19937_64 random(1);
  std::vector<int> amounts{0, 31, 32, 33, 63, 64, 65, 255, 256, 257, -1, -32, 1 << 30};
  while (amounts.size() < COUNT) amounts.push_back(int(random() % 100) - 10);
  std::vector<Word> values(COUNT), out(FORMS * COUNT);
  for (Word &value : values) value = random();

  Word *device = zeros<Word>(out.size());
  shift<<<COUNT / 64, 64>>>(upload(values), upload(amounts), device);
  finish();
  CHECK(hipMemcpy(out.data(), device, 8 * out.size(), hipMemcpyDeviceToHost));
  int wrong = 0;
  for (size_t at = 0; at < out.size(); at++) {
    Word wide = values[at / FORMS];
    unsigned x = wide, n = amounts[at / FORMS];
    Word wanted[] = {left(x, n),      right(x, n),    Word(right((int)x, n)),
                     left(wide, n),   right(wide, n), Word(right((long long)wide, n)),
                     left(1u, n) - 1, left(x, n) & 0xffff, (x & left(1u, n)) != 0};
    if (out[at] != wanted[at % FORMS] && wrong++ < 40)
      printf("form %zu of %llx by %d: %llx, not %llx\n", at % FORMS, wide, n, out[at], wanted[at % FORMS]);
  }
  printf("%d of %zu differ\n", wrong, out.size());
}
