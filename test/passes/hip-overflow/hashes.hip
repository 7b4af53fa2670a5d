// Seeded hashes in signed arithmetic give what they give in unsigned.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// RUN: hipcc -O0 -I%S/../../programs %s -o %t && %intel %t | FileCheck %s
// CHECK: {{^}}0 of 256 differ
#include "case.h"
#include <random>

// The operands are known to be positive, so without wrapping the results would be too.
template <class T> __host__ __device__ long long hash(unsigned seed, int form) {
  T a = seed & 0xffff, b = seed >> 1, h = 1;
  for (int i = 0; i < 9; i++) h = h * 31 + T(seed >> i & 255);
  int results[] = {int(h), int(a * a), int(b + b / 2), int(b * 3)};
  return results[form] % 1000 + 4LL * results[form] + (results[form] < 0);
}

__global__ void hashes(const unsigned *seeds, long long *out) {
  for (int form = 0; form < 4; form++) out[4 * threadIdx.x + form] = hash<int>(seeds[threadIdx.x], form);
}

int main() {
  std::mt19937 random(1);
  std::vector<unsigned> seeds(64);
  for (unsigned &seed : seeds) seed = random();
  std::vector<long long> out(256);
  long long *device = zeros<long long>(256);
  hashes<<<1, 64>>>(upload(seeds), device);
  CHECK(hipMemcpy(out.data(), device, 8 * 256, hipMemcpyDeviceToHost));
  int wrong = 0;
  for (int at = 0; at < 256; at++) wrong += out[at] != hash<unsigned>(seeds[at / 4], at % 4);
  printf("%d of 256 differ\n", wrong);
}
