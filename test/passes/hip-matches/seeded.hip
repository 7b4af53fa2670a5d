// Seeded keys of few and many bits, under masks that leave lanes out, against the host.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %cpu %t && %cpu HIPSPV_CPU_LEVEL=baseline %t && %intel %t
#include "case.h"
#include <random>

constexpr int COUNT = 1024;

__global__ void match(const unsigned *keys, const unsigned *masks, unsigned *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned members = masks[i / 32];
  if (members >> i % 32 & 1) out[i] = __match_any_sync(members, keys[i]);
}

int main() {
  std::mt19937 random(1);
  std::vector<unsigned> keys(COUNT), masks(COUNT / 32), expected(COUNT), got(COUNT);
  for (int i = 0; i < COUNT; i++) keys[i] = random() % 5 << i / 32;
  for (unsigned &mask : masks) mask = random() % 2 ? ~0u : random();
  for (int i = 0; i < COUNT; i++)
    for (int lane = 0; lane < 32 && masks[i / 32] >> i % 32 & 1; lane++)
      expected[i] |= masks[i / 32] & unsigned(keys[i / 32 * 32 + lane] == keys[i]) << lane;
  unsigned *out = zeros<unsigned>(COUNT);
  match<<<COUNT / 64, 64>>>(upload(keys), upload(masks), out);
  CHECK(hipMemcpy(got.data(), out, 4 * COUNT, hipMemcpyDeviceToHost));
  return got != expected;
}
