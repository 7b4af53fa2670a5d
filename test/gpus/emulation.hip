// Arithmetic that the runtime emulates gives the host's bits, on seeded operands of every kind.
//
// RUN: hipcc -std=c++17 -O2 -ffp-contract=off %s -o %t
// RUN: %intel HIPSPV_WITHOUT=fp64,denormals,exact-division %t | FileCheck %s
// RUN: %rusticl %t | FileCheck %s
// CHECK: float: 0 of 98304 differ
// CHECK: double: 0 of 98304 differ
#include "../programs/case.h"
#include <cmath>
#include <cstring>
#include <random>

constexpr int SAMPLES = 4096, OPERATIONS = 24;

template <class T> __host__ __device__ void compute(T x, T y, T z, T *out) {
  T small = fabs(x) < T(2e9) ? x : 1;
  long long whole = 0;
  memcpy(&whole, &z, sizeof z);
  T results[OPERATIONS] = {
      x + y, x - y, x * y, x / y, sqrt(x), fma(x, y, z), fma(x, y, -(x * y)), -x,
      floor(x), ceil(x), rint(x), trunc(x), round(x), fmod(x, y), T(x < y) + 2 * (x == y) + 4 * (x >= z),
      T(float(x)), T(double(x) * 0.1), T(int(small)), T((long long)(small * 4096)), T(whole),
      T((unsigned long long)whole), T(int(whole)), ldexp(x, int(whole % 200)), copysign(x, fabs(y) < 1 ? y : 1)};
  for (int i = 0; i < OPERATIONS; i++) out[i] = results[i];
}

template <class T> __global__ void each(const T *in, T *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  compute(in[i], in[i + 1], in[i + 2], out + i * OPERATIONS);
}

template <class T> T operand(std::mt19937_64 &random, T previous) {
  using Limits = std::numeric_limits<T>;
  T any, specials[] = {0, 1, 0.5, 2.5, Limits::min(), Limits::max(), Limits::denorm_min(), Limits::infinity(), NAN};
  auto bits = random();
  memcpy(&any, &bits, sizeof any);
  T fraction = T(random() >> 11) / T(1ull << 53);
  T kinds[] = {any, specials[bits % 9], fraction * Limits::min(), ldexp(fraction, bits % 70), fraction,
               nextafter(previous, T(0)), fraction * sqrt(Limits::min())};
  T chosen = kinds[random() % 7];
  return random() % 2 ? chosen : -chosen;
}

template <class T> void compare(const char *name) {
  std::mt19937_64 random(17);
  std::vector<T> in{1}, got(SAMPLES * OPERATIONS), wanted(OPERATIONS);
  while (in.size() < SAMPLES + 2) in.push_back(operand(random, in.back()));
  T *out = zeros<T>(got.size());
  each<<<SAMPLES / 64, 64>>>(upload(in), out);
  CHECK(hipMemcpy(got.data(), out, got.size() * sizeof(T), hipMemcpyDeviceToHost));
  int wrong = 0, shown[OPERATIONS] = {};
  for (int i = 0; i < SAMPLES; i++) {
    compute(in[i], in[i + 1], in[i + 2], wanted.data());
    for (int j = 0; j < OPERATIONS; j++) {
      T a = got[i * OPERATIONS + j], b = wanted[j];
      if (std::isnan(b) ? std::isnan(a) : !memcmp(&a, &b, sizeof a)) continue;
      wrong++;
      if (!shown[j]++) printf("operation %d on %a %a %a: %a, not %a\n", j, in[i], in[i + 1], in[i + 2], a, b);
    }
  }
  printf("%s: %d of %zu differ\n", name, wrong, got.size());
}

int main() {
  compare<float>("float");
  compare<double>("double");
}
