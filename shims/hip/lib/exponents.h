// In place of OpenCL's ldexp and ilogb. Without AVX-512, Intel's CPU driver cannot link those in a
// branch of a kernel that has warp functions.
#pragma once

#include "library.h"

#define CLAMP(x, low, high) __builtin_elementwise_min(__builtin_elementwise_max(x, low), high)

// `scaled` is x * 2^exponent. Only its last product can round, unless the result is zero anyway.
// `exponent_of` is for a finite x that is not zero.
#define EXPONENTS(T, Bits, bias, fraction_bits)                                                    \
  OVERLOAD INLINE static inline T scaled(T x, int exponent) {                                      \
    int last = CLAMP(exponent, 1 - bias, bias);                                                    \
    int rest = CLAMP(exponent - last, 2 - 2 * bias, 2 * bias);                                     \
    x *= as_##T((Bits)(bias + rest / 2) << fraction_bits);                                         \
    x *= as_##T((Bits)(bias + rest - rest / 2) << fraction_bits);                                  \
    return x * as_##T((Bits)(bias + last) << fraction_bits);                                       \
  }                                                                                                \
  OVERLOAD INLINE static inline int exponent_of(T x) { return (int)logb(x); }
EXPONENTS(float, uint, 127, 23)
EXPONENTS(double, ulong, 1023, 52)
#undef EXPONENTS
#undef CLAMP
