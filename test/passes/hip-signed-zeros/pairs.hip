// Seeded pairs of zeros, NaNs and numbers, against a model of PTX's `min` and `max`.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// RUN: hipcc -O0 -I%S/../../programs %s -o %t && %intel %t | FileCheck %s
// CHECK-COUNT-2: {{^}}0 of 1024 differ
#include "case.h"
#include <cmath>
#include <random>

constexpr int COUNT = 128, FORMS = 8;

template <class T> __global__ void choose(const T *a, const T *b, T *out) {
  T x = a[threadIdx.x], y = b[threadIdx.x];
  out += FORMS * threadIdx.x;
  out[0] = fmin(x, y), out[1] = fmax(x, y), out[2] = min(x, y), out[3] = max(x, y);
  out[4] = fmin(x, T(0)), out[5] = fmax(T(0), x), out[6] = fmin(-T(0), x), out[7] = fmax(x, -T(0));
}

template <class T> T model(T x, T y, bool greatest) {
  if (std::isnan(x) || std::isnan(y)) return std::isnan(x) ? y : x;
  bool is_below = x == y ? std::signbit(x) : x < y;
  return is_below == greatest ? y : x;
}

template <class T> void compare() {
  std::mt19937 random(1);
  T values[] = {0, -T(0), 0, -T(0), 1, -1, T(NAN), T(INFINITY)};
  std::vector<T> a(COUNT), b(COUNT), out(FORMS * COUNT);
  for (int i = 0; i < COUNT; i++) a[i] = values[random() % 8], b[i] = values[random() % 8];
  T *device = zeros<T>(out.size());
  choose<<<1, COUNT>>>(upload(a), upload(b), device);
  CHECK(hipMemcpy(out.data(), device, sizeof(T) * out.size(), hipMemcpyDeviceToHost));
  int wrong = 0;
  for (size_t at = 0; at < out.size(); at++) {
    int form = at % FORMS;
    T wanted = model(a[at / FORMS], form < 4 ? b[at / FORMS] : form < 6 ? T(0) : -T(0), form % 2);
    wrong += std::isnan(wanted) ? !std::isnan(out[at]) : out[at] != wanted || std::signbit(out[at]) != std::signbit(wanted);
  }
  printf("%d of %zu differ\n", wrong, out.size());
}

int main() { compare<float>(), compare<double>(); }
