// Conversions between `float` and the formats of 8 and 16 bits, for both sides.
#pragma once

#include "qualifiers.h"

namespace __hipspv {

enum rounding { to_nearest, towards_zero, upwards, downwards };

template <class To, class From> __HIPSPV_BOTH To same_bits(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof(To));
  return to;
}

template <class Float> struct layout_of;
template <> struct layout_of<float> {
  typedef unsigned bits;
  static constexpr int width = 32, fraction_bits = 23, bias = 127;
};
template <> struct layout_of<double> {
  typedef unsigned long long bits;
  static constexpr int width = 64, fraction_bits = 52, bias = 1023;
};

// A `float` or `double` taken apart. Testing bits keeps NaN and infinity under -ffast-math.
template <class Float> struct parts_of {
  typedef layout_of<Float> layout;
  typedef typename layout::bits bits;
  static constexpr bits infinity = bits(2 * layout::bias + 1) << layout::fraction_bits;

  bool negative;
  bits magnitude;

  __HIPSPV_METHOD explicit parts_of(Float x)
      : negative(same_bits<bits>(x) >> (layout::width - 1)),
        magnitude(same_bits<bits>(x) & (~bits(0) >> 1)) {}
  __HIPSPV_METHOD bool is_nan() const { return magnitude > infinity; }
  __HIPSPV_METHOD bool is_infinite() const { return magnitude == infinity; }
  __HIPSPV_METHOD bool grows(rounding mode) const {
    return mode == (negative ? downwards : upwards);
  }

  // The magnitude's code in a narrower format, as if that had no largest number.
  __HIPSPV_METHOD unsigned narrowed(int fraction_bits, int bias, rounding mode) const {
    int field = static_cast<int>(magnitude >> layout::fraction_bits);
    int exponent = field ? field : 1;
    bits digits = magnitude - (bits(exponent - 1) << layout::fraction_bits);
    exponent += bias - layout::bias;
    int shift = layout::fraction_bits - fraction_bits + (exponent < 1 ? 1 - exponent : 0);
    if (shift > layout::fraction_bits + 2) shift = layout::fraction_bits + 2;
    bits lost = (bits(1) << shift) - 1;
    digits += mode == to_nearest ? lost / 2 + (digits >> shift & 1) : grows(mode) ? lost : 0;
    return static_cast<unsigned>((exponent < 1 ? 0 : exponent - 1) << fraction_bits) +
           static_cast<unsigned>(digits >> shift);
  }
};

// The value of a finite code without its sign, in a format with less range than `float`.
__HIPSPV_BOTH float widened(unsigned code, int fraction_bits, int bias) {
  float unit = same_bits<float>((128 - bias - fraction_bits) << 23);
  unsigned normal = (code << (23 - fraction_bits)) + (static_cast<unsigned>(127 - bias) << 23);
  return code >> fraction_bits ? same_bits<float>(normal) : static_cast<float>(code) * unit;
}

// An inexact result gets an odd last digit, so rounding it again to fewer digits rounds only once.
template <class Integer> __HIPSPV_BOTH float odd_float(Integer x) {
  if (sizeof(Integer) <= 2) return static_cast<float>(x);
  bool negative = Integer(-1) < Integer(1) && static_cast<long long>(x) < 0;
  unsigned long long size = static_cast<unsigned long long>(x);
  if (negative) size = 0 - size;
  unsigned long long lost = ~0ull >> __builtin_clzll(size | 1) >> 24;
  float kept = static_cast<float>((size | ((size & lost) + lost)) & ~lost);
  return negative ? -kept : kept;
}

// x * y + z, rounded to odd likewise. The product of two small floats is exact in `double`.
__HIPSPV_BOTH double odd_fma(double x, double y, double z) {
#ifdef __clang__
#pragma clang fp reassociate(off) contract(off)
#endif
  double product = x * y, sum = product + z, from_z = sum - product;
  double lost = (product - (sum - from_z)) + (z - from_z);
  unsigned long long bits = same_bits<unsigned long long>(sum);
  if (lost < 0 || lost > 0) bits = (bits - ((lost < 0) != (sum < 0))) | 1;
  return same_bits<double>(bits);
}

// Saturates, and gives for a NaN what CUDA gives.
template <class Integer> __HIPSPV_BOTH Integer to_integer(float x, rounding mode) {
  constexpr bool is_signed = Integer(-1) < Integer(1);
  constexpr unsigned long long top_bit = 1ull << (8 * sizeof(Integer) - 1);
  constexpr Integer least = static_cast<Integer>(is_signed ? top_bit : 0);
  if (parts_of<float>(x).is_nan()) return static_cast<Integer>(sizeof(Integer) == 8 ? top_bit : 0);
  x = mode == to_nearest  ? __builtin_rintf(x)
      : mode == upwards   ? __builtin_ceilf(x)
      : mode == downwards ? __builtin_floorf(x)
                          : x;
  if (x >= static_cast<float>(top_bit) * (is_signed ? 1 : 2)) return static_cast<Integer>(~least);
  return x <= static_cast<float>(least) ? least : static_cast<Integer>(x);
}

// A 16-bit format of IEEE 754's kind. Arithmetic on it goes through `float`, which has more than
// twice the digits, so that rounding twice gives what rounding once would.
template <int fraction_bits> struct format16 {
  static constexpr int bias = (1 << (14 - fraction_bits)) - 1;
  static constexpr unsigned short sign = 0x8000, nan = 0x7fff;
  static constexpr unsigned short infinity = nan >> fraction_bits << fraction_bits;

  template <class Float> static __HIPSPV_METHOD unsigned short round(Float x, rounding mode) {
    parts_of<Float> parts(x);
    if (parts.is_nan()) return nan;
    unsigned code = parts.narrowed(fraction_bits, bias, mode);
    bool overflows = mode == to_nearest || parts.grows(mode) || parts.is_infinite();
    if (code >= infinity) code = overflows ? infinity : infinity - 1;
    return static_cast<unsigned short>(parts.negative ? code | sign : code);
  }
};

struct half_format : format16<10> {
#ifdef __HIP_DEVICE_COMPILE__
  // The device's own type lets a product fuse with a sum, as it does under nvcc.
  typedef _Float16 number;
  static __HIPSPV_METHOD number value(unsigned short code) { return same_bits<number>(code); }
  static __HIPSPV_METHOD unsigned short code_of(number x) { return same_bits<unsigned short>(x); }
  static __HIPSPV_METHOD unsigned short code_of(float x) {
    return parts_of<float>(x).is_nan() ? +nan : code_of(static_cast<number>(x));
  }
  static __HIPSPV_METHOD unsigned short fma(number x, number y, number z) {
    return code_of(__builtin_elementwise_fma(x, y, z));
  }
#else
  typedef float number;
  static __HIPSPV_METHOD number value(unsigned short code) {
    unsigned size = code & nan;
    float x = size < infinity ? widened(size, 10, bias) : same_bits<float>(0x7f800000 | size << 13);
    return code & sign ? -x : x;
  }
  static __HIPSPV_METHOD unsigned short code_of(float x) { return round(x, to_nearest); }
  static __HIPSPV_METHOD unsigned short fma(number x, number y, number z) {
    return round(odd_fma(x, y, z), to_nearest);
  }
#endif
};

struct bfloat16_format : format16<7> {
  typedef float number;
  static __HIPSPV_METHOD number value(unsigned short code) {
    return same_bits<float>(static_cast<unsigned>(code) << 16);
  }
  static __HIPSPV_METHOD unsigned short code_of(float x) {
    unsigned bits = same_bits<unsigned>(x);
    unsigned code = parts_of<float>(x).is_nan() ? +nan : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
    return static_cast<unsigned short>(code);
  }
  static __HIPSPV_METHOD unsigned short fma(number x, number y, number z) {
    return round(odd_fma(x, y, z), to_nearest);
  }
};

} // namespace __hipspv
