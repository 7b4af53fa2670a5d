// The arithmetic behind the 8-bit floating-point types.
#pragma once

#include "bfloat16.h"
#include "half.h"

namespace __hipspv {

typedef __HIPSPV_SMALL(bfloat16) bfloat16;
typedef __HIPSPV_SMALL(bfloat162) bfloat162;

// The numbers of `__hip_fp8_interpretation_t` and of `__hip_saturation_t`.
enum { e4m3, e5m2, e4m3_fnuz, e5m2_fnuz };
enum { to_finite = 1 };

struct format8 {
  bool is_fnuz, has_infinity;
  int fraction_bits, bias;
  unsigned largest, nan;

  __HIPSPV_METHOD explicit format8(int kind)
      : is_fnuz(kind == e4m3_fnuz || kind == e5m2_fnuz),
        has_infinity(kind == e5m2),
        fraction_bits(kind == e4m3 || kind == e4m3_fnuz ? 3 : 2),
        bias((1 << (6 - fraction_bits)) - !is_fnuz),
        largest(is_fnuz ? 0x7f : has_infinity ? 0x7b : 0x7e), nan(is_fnuz ? 0x80 : 0x7f) {}

  template <class Float> __HIPSPV_METHOD unsigned code_of(Float x, int limit) const {
    parts_of<Float> parts(x);
    // As under nvcc, only a `double` passes on the sign of a NaN.
    if (parts.is_nan() && sizeof(Float) == 8 && !is_fnuz)
      return (parts.negative ? 0xffu : 0x7fu) - has_infinity;
    if (parts.is_nan() || (is_fnuz && parts.is_infinite())) return nan;
    unsigned code = parts.narrowed(fraction_bits, bias, to_nearest);
    // What follows the largest number is infinity, or else a NaN.
    if (code > largest) code = limit == to_finite ? largest : largest + 1;
    return parts.negative && (code || !is_fnuz) ? code | 0x80 : code;
  }

  // Of the low byte.
  __HIPSPV_METHOD float value(unsigned code) const {
    unsigned size = code & 0x7f;
    if (is_fnuz ? (code & 0xff) == nan : size > largest + has_infinity)
      return same_bits<float>(0x7fffffff);
    float x = size > largest ? same_bits<float>(0x7f800000) : widened(size, fraction_bits, bias);
    return code & 0x80 ? -x : x;
  }
};

// Numbers packed in `Storage`, the first in its low byte. Constructors saturate.
template <int kind, class Storage> struct fp8_storage {
  Storage __x;

protected:
  __HIPSPV_METHOD float get(int index) const { return format8(kind).value(__x >> 8 * index); }
  template <class Float> __HIPSPV_METHOD void set(Float x, Float y = 0, Float z = 0, Float w = 0) {
    __x = static_cast<Storage>(code(x) | code(y) << 8 | code(z) << 16 | code(w) << 24);
  }
  template <class Float> static __HIPSPV_METHOD unsigned code(Float x) {
    return format8(kind).code_of(x, to_finite);
  }
};

template <int kind> struct fp8 : fp8_storage<kind, unsigned char> {
  fp8() = default;
  __HIPSPV_METHOD fp8(float x) { this->set(x); }
  __HIPSPV_METHOD fp8(double x) { this->set(x); }
  __HIPSPV_METHOD fp8(__half x) { this->set(__half2float(x)); }
  __HIPSPV_METHOD fp8(bfloat16 x) { this->set(__bfloat162float(x)); }
  template <class Integer, class = decltype(Integer() % 1)> __HIPSPV_METHOD fp8(Integer x) {
    this->set(static_cast<float>(x));
  }

  typedef format8 __format;
  __HIPSPV_METHOD operator float() const { return this->get(0); }
  __HIPSPV_METHOD explicit operator bool() const { return this->get(0) != 0; }
  template <class Integer, class = decltype(Integer() % 1)>
  __HIPSPV_METHOD explicit operator Integer() const {
    return to_integer<Integer>(this->get(0), towards_zero);
  }
};

template <int kind> struct fp8x2 : fp8_storage<kind, unsigned short> {
  fp8x2() = default;
  __HIPSPV_METHOD fp8x2(float2 a) { this->set(a.x, a.y); }
  __HIPSPV_METHOD fp8x2(double2 a) { this->set(a.x, a.y); }
  __HIPSPV_METHOD fp8x2(__half2 a) { this->template set<float>(a.x, a.y); }
  __HIPSPV_METHOD fp8x2(bfloat162 a) { this->template set<float>(a.x, a.y); }
  __HIPSPV_METHOD operator float2() const { return {this->get(0), this->get(1)}; }
  __HIPSPV_METHOD operator __half2() const { return {this->get(0), this->get(1)}; }
};

template <int kind> struct fp8x4 : fp8_storage<kind, unsigned> {
  fp8x4() = default;
  __HIPSPV_METHOD fp8x4(float4 a) { this->set(a.x, a.y, a.z, a.w); }
  __HIPSPV_METHOD fp8x4(double4 a) { this->set(a.x, a.y, a.z, a.w); }
  __HIPSPV_METHOD fp8x4(__half2 a, __half2 b) { this->template set<float>(a.x, a.y, b.x, b.y); }
  __HIPSPV_METHOD fp8x4(bfloat162 a, bfloat162 b) {
    this->template set<float>(a.x, a.y, b.x, b.y);
  }
  __HIPSPV_METHOD operator float4() const {
    return {this->get(0), this->get(1), this->get(2), this->get(3)};
  }
};

} // namespace __hipspv
