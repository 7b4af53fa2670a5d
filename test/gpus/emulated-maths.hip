// The maths of emulated doubles, and of denormal floats, keep to CUDA's bounds.
//
// RUN: hipcc -std=c++17 -O2 %s -o %t
// RUN: %if full %{ %intel HIPSPV_WITHOUT=fp64 %t double | FileCheck %s %}
// RUN: %rusticl %t | FileCheck %s
// CHECK: {{^}}0 functions are past their bounds
// REQUIRES: llvm19
#include "../programs/case.h"
#include <cmath>
#include <random>

int failures;

template <class T, class F> __global__ void each(T *values, F function) {
  values[threadIdx.x] = function(values[threadIdx.x]);
}

template <class T, class F>
void compare(const char *name, F function, long double (*exact)(long double), T low, T high, int places) {
  std::mt19937_64 random(17);
  std::vector<T> in(256), got(256);
  for (T &x : in) x = low + (high - low) * std::generate_canonical<long double, 64>(random);
  T *values = upload(in);
  each<<<1, 256>>>(values, function);
  CHECK(hipMemcpy(got.data(), values, 256 * sizeof(T), hipMemcpyDeviceToHost));
  for (int i = 0; i < 256; i++) {
    T wanted = exact(in[i]), place = std::nextafter(std::fabs(wanted), T(INFINITY)) - std::fabs(wanted);
    if (got[i] == wanted || std::fabs(got[i] - wanted) <= places * place) continue;
    printf("%s at %a: %a, not %a\n", name, in[i], got[i], wanted);
    failures++;
    return;
  }
}

#define COMPARE(T, call, low, high, places) \
  compare<T>(#call, [] __device__(T x) { return call; }, [](long double x) -> long double { return std::call; }, low, high, places);
#define DOUBLE(...) COMPARE(double, __VA_ARGS__)
#define FLOAT(...) COMPARE(float, __VA_ARGS__)

int main(int count, char **) {
  if (count == 1) {
    FLOAT(log(x), 0, 2e-38, 2) FLOAT(log2(x), 0, 2e-38, 2) FLOAT(log10(x), 0, 2e-38, 2)
    FLOAT(exp(x), -105, -85, 2) FLOAT(exp2(x), -151, -120, 2)
  } else {
    DOUBLE(exp(x), -745, 709, 1) DOUBLE(exp2(x), -1074, 1023, 1) DOUBLE(expm1(x), -2, 2, 1)
    DOUBLE(log(x), 0, 2, 1) DOUBLE(log2(x), 0, 1e300, 1) DOUBLE(log10(x), 0, 1e-310, 1)
    DOUBLE(log1p(x), -1, 1, 1) DOUBLE(pow(x, 7.3), 0, 99, 2) DOUBLE(cbrt(x), -9, 9, 1)
    DOUBLE(sin(x), -9, 9, 2) DOUBLE(tan(x), 0, 1e30, 2) DOUBLE(asin(x), -1, 1, 2)
    DOUBLE(acos(x), -1, 1, 2) DOUBLE(atan(x), -9, 9, 2) DOUBLE(atan2(x, -1.5), -9, 9, 2)
    DOUBLE(sinh(x), -9, 9, 2) DOUBLE(cosh(x), -9, 9, 1) DOUBLE(tanh(x), -3, 3, 1)
    DOUBLE(asinh(x), -9, 9, 3) DOUBLE(acosh(x), 1, 9, 3) DOUBLE(atanh(x), -1, 1, 2)
    DOUBLE(erf(x), -4, 4, 2) DOUBLE(erfc(x), -4, 27, 5) DOUBLE(tgamma(x), -9, 170, 10)
    DOUBLE(lgamma(x), 3, 999, 4) DOUBLE(hypot(x, 3.), -9, 9, 2) DOUBLE(remainder(x, 0.3), -1e9, 1e9, 0)
  }
  printf("%d functions are past their bounds\n", failures);
}
