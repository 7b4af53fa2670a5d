// Floating-point numbers taken apart into integers, and put together again with IEEE 754's rounding.
//
// The runtime links these files' functions in place of instructions that a driver lacks or gets
// wrong. Their names end in _f for `float` and _d for `double`. None may compute in `double`, and
// none may have a table, since not every driver has variables outside functions.
#pragma once

#pragma OPENCL FP_CONTRACT OFF

#define OVERLOAD __attribute__((overloadable))
// A structure would pass through memory.
#define INLINE __attribute__((always_inline)) static inline
OVERLOAD ulong clz(ulong);
OVERLOAD ulong mul_hi(ulong, ulong);

#define SIGN_F 0x80000000u
#define INFINITY_F 0x7f800000u
#define SIGN_D 0x8000000000000000ul
#define INFINITY_D 0x7ff0000000000000ul
#define NAN_D 0xfff8000000000000ul
#define ONE_D 0x3ff0000000000000ul

// The first four are in SPIR-V's order.
enum rounding { TO_NEAREST, TO_ZERO, UP, DOWN, TO_ODD, HALF_AWAY };

// (-1)^negative * digits * 2^exponent. The lowest digit is set if any below it were lost.
typedef struct {
  ulong digits;
  int exponent;
  uint negative;
} number;

// Keeps in the lowest bit whether any set bit was lost.
INLINE ulong shifted_down(ulong digits, int by) {
  by = by > 63 ? 63 : by;
  return digits >> by | (digits >> by << by != digits);
}

// Its highest digit is at this place, unless it is zero.
INLINE number leading_at(number x, int place) {
  int by = (int)clz(x.digits | 1) - (63 - place);
  x.digits = by >= 0 ? x.digits << by : shifted_down(x.digits, -by);
  x.exponent = x.digits ? x.exponent - by : -100000;
  return x;
}

INLINE number unpacked(ulong bits, int fraction_bits, int bias, bool negative) {
  int field = (int)(bits >> fraction_bits) & (2 * bias + 1);
  ulong one = 1ul << fraction_bits;
  return (number){(bits & (one - 1)) | (field ? one : 0), (field ? field : 1) - bias - fraction_bits,
                  negative};
}
INLINE number of_f(float x) { return unpacked(as_uint(x), 23, 127, as_int(x) < 0); }
INLINE number of_d(double x) { return unpacked(as_ulong(x), 52, 1023, as_long(x) < 0); }

// The whole number that is left of `digits`, which is under 2^62, without its last `places`.
INLINE ulong rounded(ulong digits, int places, bool negative, int mode) {
  places = places > 63 ? 63 : places;
  ulong whole = digits >> places, rest = digits << (64 - places);
  bool up = mode == TO_NEAREST  ? (rest | (whole & 1)) > SIGN_D
            : mode == HALF_AWAY ? rest >= SIGN_D
            : mode == TO_ODD    ? rest != 0 && !(whole & 1)
                                : rest != 0 && mode == (negative ? DOWN : UP);
  return whole + up;
}

// Without the sign.
INLINE ulong packed(number x, int fraction_bits, int bias, int mode) {
  x = leading_at(x, 61);
  int field = x.exponent + 61 + bias, infinite = 2 * bias + 1;
  ulong fraction = rounded(x.digits, 61 - fraction_bits + (field < 1 ? 1 - field : 0), x.negative, mode);
  bool stays_finite = mode != TO_NEAREST && mode != (x.negative ? DOWN : UP);
  if (field >= infinite) return ((ulong)infinite << fraction_bits) - stays_finite;
  return ((ulong)(field < 1 ? 0 : field - 1) << fraction_bits) + fraction;
}
INLINE float to_f(number x, int mode) {
  return as_float((uint)packed(x, 23, 127, mode) | x.negative << 31);
}
INLINE double to_d(number x, int mode) {
  return as_double(packed(x, 52, 1023, mode) | (ulong)x.negative << 63);
}

// Each has at most 53 digits.
INLINE number sum(number a, number b) {
  a = leading_at(a, 60), b = leading_at(b, 60);
  int exponent = a.exponent > b.exponent ? a.exponent : b.exponent;
  long x = shifted_down(a.digits, exponent - a.exponent);
  long y = shifted_down(b.digits, exponent - b.exponent);
  long total = (a.negative ? -x : x) + (b.negative ? -y : y);
  return (number){total < 0 ? -total : total, exponent, total ? total < 0 : a.negative & b.negative};
}

INLINE ulong size_d(double x) { return as_ulong(x) & ~SIGN_D; }
INLINE bool is_nan(double x) { return size_d(x) > INFINITY_D; }
INLINE bool is_finite(double x) { return size_d(x) < INFINITY_D; }
INLINE double with_sign(ulong size, bool negative) {
  return as_double(size | (ulong)negative << 63);
}

// A `float` that behaves as `x` does where some operand is infinite, NaN or zero.
INLINE float stand_in(double x) {
  ulong size = size_d(x);
  uint kind = size > INFINITY_D ? 0x7fc00000 : size == INFINITY_D ? INFINITY_F : size ? 0x3f800000 : 0;
  return as_float(kind | (as_long(x) < 0 ? SIGN_F : 0));
}

// The result of an operation on stand-ins, which is infinite, NaN or zero.
INLINE double special(float x) {
  uint size = as_uint(x) & ~SIGN_F;
  return size > INFINITY_F ? as_double(NAN_D) : with_sign(size ? INFINITY_D : 0, as_int(x) < 0);
}

// Integers in the order of the numbers, with the two zeros alike.
INLINE long rank_d(double x) { return as_long(x) < 0 ? -(long)size_d(x) : (long)size_d(x); }
