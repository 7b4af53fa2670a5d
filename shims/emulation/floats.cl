// The arithmetic of `float`, for drivers that flush denormal numbers or do not round every quotient
// and square root correctly. The device's own result serves wherever it must be right.

#include "numbers.h"

OVERLOAD float fma(float, float, float), sqrt(float), floor(float), ceil(float);
OVERLOAD float fmin(float, float), fmax(float, float), fmod(float, float), rsqrt(float);
OVERLOAD float log(float), log2(float), log10(float), exp(float), exp2(float), exp10(float);

INLINE uint size(float x) { return as_uint(x) & ~SIGN_F; }
INLINE bool is_denormal(float x) { return size(x) - 1 < 0x7fffff; }
INLINE bool is_ordinary(float x) { return size(x) - 1 < INFINITY_F - 1; }
// Not so small that it may have been flushed, or rounded up from what would have been.
INLINE bool is_large(float x) { return size(x) > 0x800000; }
// Behaves as `x` does where the other operand is infinite, NaN or zero.
INLINE float unflushed(float x) { return as_float(as_uint(x) | (is_denormal(x) ? 0x3f800000 : 0)); }

INLINE number product(float a, float b) {
  number x = of_f(a), y = of_f(b);
  return (number){x.digits * y.digits, x.exponent + y.exponent, x.negative ^ y.negative};
}

float add_f(float a, float b) {
  // Beside 2^-100, a denormal number is under half a unit in the last place.
  uint larger = size(a) > size(b) ? size(a) : size(b);
  return larger - 1 >= 27 << 23 ? a + b : to_f(sum(of_f(a), of_f(b)), TO_NEAREST);
}
float negate_f(float x) { return as_float(as_uint(x) ^ SIGN_F); }
float subtract_f(float a, float b) { return add_f(a, negate_f(b)); }

float multiply_f(float a, float b) {
  float own = a * b;
  if (!is_ordinary(a) || !is_ordinary(b)) return unflushed(a) * unflushed(b);
  return is_large(own) && !is_denormal(a) && !is_denormal(b) ? own : to_f(product(a, b), TO_NEAREST);
}

float fma_f(float a, float b, float c) {
  float own = fma(a, b, c);
  if (is_large(own) && !is_denormal(a) && !is_denormal(b) && !is_denormal(c)) return own;
  if (size(a) >= INFINITY_F || size(b) >= INFINITY_F) return unflushed(a) * unflushed(b) + c;
  return size(c) >= INFINITY_F ? c : to_f(sum(product(a, b), of_f(c)), TO_NEAREST);
}

// These two correct the device's estimate by its exact remainder.

float divide_f(float a, float b) {
  if (!is_ordinary(a) || !is_ordinary(b)) return unflushed(a) / unflushed(b);
  number x = leading_at(of_f(a), 23), y = leading_at(of_f(b), 23);
  uint top = (uint)x.digits, bottom = (uint)y.digits;
  float inverse = 1 / (float)bottom;
  uint q = (uint)((float)top * inverse * 0x1p26f);
  q += (int)floor((float)(int)((top << 26) - q * bottom) * inverse);
  int rest = (top << 26) - q * bottom;
  q += (rest >= (int)bottom) - (rest < 0);
  bool is_inexact = top << 26 != q * bottom;
  return to_f((number){q << 1 | is_inexact, x.exponent - y.exponent - 27, x.negative ^ y.negative}, TO_NEAREST);
}

float sqrt_f(float a) {
  if (!is_ordinary(a) || as_int(a) < 0) return sqrt(unflushed(a));
  number x = leading_at(of_f(a), 23);
  int odd = x.exponent & 1;
  uint top = (uint)x.digits << odd, r = (uint)(sqrt((float)top) * 0x1p13f);
  r += (int)floor((float)(int)((top << 26) - r * r) / (float)(2 * r));
  int rest = (top << 26) - r * r;
  r += (rest > (int)(2 * r)) - (rest < 0);
  return to_f((number){r << 1 | (top << 26 != r * r), (x.exponent - odd) / 2 - 14, 0}, TO_NEAREST);
}

INLINE int rank(float x) { return as_int(x) < 0 ? -(int)size(x) : (int)size(x); }

// Compares with zero as `a` does with `b`.
float compare_f(float a, float b) {
  if (size(a) > INFINITY_F || size(b) > INFINITY_F) return as_float(0x7fc00000);
  return rank(a) < rank(b) ? -1.f : rank(a) > rank(b) ? 1.f : 0.f;
}

float fabs_f(float x) { return as_float(size(x)); }
float fmin_f(float a, float b) { return size(a) > INFINITY_F || compare_f(b, a) < 0 ? b : a; }
float fmax_f(float a, float b) { return size(a) > INFINITY_F || compare_f(b, a) > 0 ? b : a; }
INLINE float small_fraction(float x) { return as_float(as_uint(x) | (is_denormal(x) ? 1 << 24 : 0)); }
float floor_f(float x) { return floor(small_fraction(x)); }
float ceil_f(float x) { return ceil(small_fraction(x)); }
float copysign_f(float x, float y) { return as_float(size(x) | (as_uint(y) & SIGN_F)); }

// A denormal number times 2^24, and any other as it is.
INLINE float enlarged(float x) {
  return is_denormal(x) ? copysign_f((float)size(x) * 0x1p-125f, x) : x;
}
float log_f(float x) { return log(enlarged(x)) - (is_denormal(x) ? 16.635532f : 0); }
float log2_f(float x) { return log2(enlarged(x)) - (is_denormal(x) ? 24 : 0); }
float log10_f(float x) { return log10(enlarged(x)) - (is_denormal(x) ? 7.2247199f : 0); }
float rsqrt_f(float x) { return rsqrt(enlarged(x)) * (is_denormal(x) ? 0x1p12f : 1); }

#define POWER(name, lowest, shift, factor) \
  float name##_f(float x) { \
    float power = name(x < lowest ? x + shift : x); \
    return x < lowest ? multiply_f(power, factor) : power; \
  }
POWER(exp, -87, 32, 1.26641655e-14f)
POWER(exp2, -125, 64, 0x1p-64f)
POWER(exp10, -37, 16, 1e-16f)

float fmod_f(float a, float b) {
  if (size(a) < size(b) && size(b) <= INFINITY_F) return a;
  if (!is_ordinary(a) || !is_ordinary(b) || size(b) >= 27 << 23) return fmod(unflushed(a), unflushed(b));
  number x = leading_at(of_f(a), 23), y = leading_at(of_f(b), 23);
  uint rest = (uint)x.digits % (uint)y.digits;
  for (int bit = y.exponent; bit < x.exponent; bit++) rest = 2 * rest % (uint)y.digits;
  return to_f((number){rest, y.exponent, x.negative}, TO_NEAREST);
}
