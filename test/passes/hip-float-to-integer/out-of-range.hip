// Casts of numbers at and past every type's limits, and of seeded ones, against a model of PTX's
// `cvt.rzi`. Under nvcc the same program prints the same.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// CHECK: 0 of 16384 differ
#include "case.h"
#include <cmath>
#include <limits>
#include <random>
#include <type_traits>

template <class From> __global__ void cast(const From *in, long long *out) {
  int at = blockIdx.x * blockDim.x + threadIdx.x;
  From x = in[at];
  out += 8 * at;
  out[0] = (signed char)x, out[1] = (unsigned char)x, out[2] = (short)x;
  out[3] = (unsigned short)x, out[4] = (int)x, out[5] = (unsigned)x;
  out[6] = (long long)x, out[7] = (unsigned long long)x;
}

template <class To, class From> long long model(From x) {
  using Signed = std::conditional_t<sizeof(To) == 8, long long, int>;
  using Word = std::conditional_t<std::is_signed<To>::value, Signed, std::make_unsigned_t<Signed>>;
  using Limits = std::numeric_limits<Word>;
  if (std::isnan(x))
    return sizeof(To) == 8 || sizeof(From) == 8 ? (To)std::numeric_limits<Signed>::min() : 0;
  long double wide = x;
  return (To)(wide <= Limits::min() ? Limits::min() : wide >= Limits::max() ? Limits::max() : (Word)x);
}

int checked, wrong;

template <class From> void check() {
  std::vector<From> in{0, NAN, INFINITY, -INFINITY};
  for (int power : {0, 7, 8, 15, 16, 31, 32, 63, 64})
    for (From sign : {1, -1}) {
      From edge = std::ldexp(sign, power);
      in.insert(in.end(), {edge, std::nextafter(edge, From(0)), std::nextafter(edge, 2 * edge)});
    }
  std::mt19937 random(1);
  while (in.size() < 1024) in.push_back(std::ldexp(From(int(random())), int(random() % 70) - 33));

  long long *device = zeros<long long>(8 * in.size());
  cast<<<in.size() / 64, 64>>>(upload(in), device);
  finish();
  std::vector<long long> out(8 * in.size());
  CHECK(hipMemcpy(out.data(), device, 8 * out.size(), hipMemcpyDeviceToHost));
  for (size_t at = 0; at < out.size(); at++, checked++) {
    From x = in[at / 8];
    long long wanted[] = {model<signed char>(x), model<unsigned char>(x), model<short>(x),
                          model<unsigned short>(x), model<int>(x), model<unsigned>(x),
                          model<long long>(x), model<unsigned long long>(x)};
    if (out[at] != wanted[at % 8] && wrong++ < 40)
      printf("%a of %zu bytes, cast %zu: %lld, not %lld\n", double(x), sizeof x, at % 8, out[at],
             wanted[at % 8]);
  }
}

int main() {
  check<float>();
  check<double>();
  printf("%d of %d differ\n", wrong, checked);
}
