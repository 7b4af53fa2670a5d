// Functions that the C library lacks, on the host and under any C++ compiler.
#pragma once

#include <math.h>

namespace __hipspv {
namespace host {

inline long double sinpi(long double x) {
  long double whole = rintl(x), sine = sinl((x - whole) * acosl(-1));
  return x == whole && sine == 0 ? copysignl(0, x) : fmodl(whole, 2) != 0 ? -sine : sine;
}

inline long double cospi(long double x) { return sinpi(0.5L - fabsl(remainderl(x, 2))); }

// Bisects between the two limits, at which `function` is below and above `target`.
inline long double solve(long double (*function)(long double), long double target,
                         long double below, long double above) {
  for (int i = 0; i < 70; i++) {
    long double middle = (below + above) / 2;
    (function(middle) < target ? below : above) = middle;
  }
  return above;
}

inline long double erfinv(long double x) {
  long double size = fabsl(x);
  if (!(size < 1)) return size == 1 ? x * HUGE_VALL : NAN;
  return copysignl(size < 0.5L ? solve(erfl, size, 0, size) : solve(erfcl, 1 - size, 28, 0), x);
}

inline long double erfcinv(long double x) {
  return x > 0 && x < 0.5L ? solve(erfcl, x, 28, 0) : x < 0 ? NAN : erfinv(1 - x);
}

inline long double erfcx(long double x) {
  if (!(x > 100)) return expl(x * x) * (1 + (x < -100 ? 0 : fmal(x, x, -(x * x)))) * erfcl(x);
  long double rest = x;
  for (int k = 8; k > 0; k--) rest = x + 0.5L * k / rest;
  return 1 / (sqrtl(acosl(-1)) * rest);
}

} // namespace host
} // namespace __hipspv
