// 8-bit floating-point numbers, for storage: the Open Compute Project's two formats, which CUDA
// has, and AMD's FNUZ forms of them, with one NaN and neither infinities nor -0.
#pragma once

#include <hip/hip_bf16.h>

#define HIP_FP8_TYPE_OCP 1
#define HIP_FP8_TYPE_FNUZ 1

typedef unsigned char __hip_fp8_storage_t;
typedef unsigned short __hip_fp8x2_storage_t;
typedef unsigned __hip_fp8x4_storage_t;

enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };

namespace __hipspv {

struct format8 {
  bool is_fnuz, has_infinity;
  int fraction_bits, bias;
  unsigned largest, nan;

  __HIPSPV_METHOD explicit format8(__hip_fp8_interpretation_t kind)
      : is_fnuz(kind == __HIP_E4M3_FNUZ || kind == __HIP_E5M2_FNUZ),
        has_infinity(kind == __HIP_E5M2),
        fraction_bits(kind == __HIP_E4M3 || kind == __HIP_E4M3_FNUZ ? 3 : 2),
        bias((1 << (6 - fraction_bits)) - !is_fnuz),
        largest(is_fnuz ? 0x7f : has_infinity ? 0x7b : 0x7e), nan(is_fnuz ? 0x80 : 0x7f) {}

  template <class Float> __HIPSPV_METHOD unsigned code_of(Float x, __hip_saturation_t limit) const {
    parts_of<Float> parts(x);
    // As under nvcc, only a `double` passes on the sign of a NaN.
    if (parts.is_nan() && sizeof(Float) == 8 && !is_fnuz)
      return (parts.negative ? 0xffu : 0x7fu) - has_infinity;
    if (parts.is_nan() || (is_fnuz && parts.is_infinite())) return nan;
    unsigned code = parts.narrowed(fraction_bits, bias, to_nearest);
    // What follows the largest number is infinity, or else a NaN.
    if (code > largest) code = limit == __HIP_SATFINITE ? largest : largest + 1;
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

} // namespace __hipspv

#define __HIPSPV_FROM(name, pair_name, T, Pair, value)                                             \
  __HIPSPV_BOTH __hip_fp8_storage_t __hip_cvt_##name##_to_fp8(T x, __hip_saturation_t limit,       \
                                                              __hip_fp8_interpretation_t kind) {   \
    return static_cast<__hip_fp8_storage_t>(__hipspv::format8(kind).code_of(value, limit));        \
  }                                                                                                \
  __HIPSPV_BOTH __hip_fp8x2_storage_t __hip_cvt_##pair_name##_to_fp8x2(                            \
      Pair x, __hip_saturation_t limit, __hip_fp8_interpretation_t kind) {                         \
    int high = __hip_cvt_##name##_to_fp8(T{x.y}, limit, kind) << 8;                                \
    return static_cast<__hip_fp8x2_storage_t>(__hip_cvt_##name##_to_fp8(T{x.x}, limit, kind) |     \
                                              high);                                               \
  }
__HIPSPV_FROM(float, float2, float, float2, x)
__HIPSPV_FROM(double, double2, double, double2, x)
__HIPSPV_FROM(halfraw, halfraw2, __half_raw, __half2_raw, __half2float(x))
__HIPSPV_FROM(bfloat16raw, bfloat16raw2, __hip_bfloat16_raw, __hip_bfloat162_raw,
              __bfloat162float(x))
#undef __HIPSPV_FROM

__HIPSPV_BOTH __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t x,
                                                  __hip_fp8_interpretation_t kind) {
  return __half(__hipspv::format8(kind).value(x));
}
__HIPSPV_BOTH __half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t x,
                                                      __hip_fp8_interpretation_t kind) {
  return __half2(__hipspv::format8(kind).value(x), __hipspv::format8(kind).value(x >> 8));
}

namespace __hipspv {

// Numbers packed in `Storage`, the first in its low byte. Constructors saturate.
template <__hip_fp8_interpretation_t kind, class Storage> struct fp8_storage {
  static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
  static constexpr __hip_fp8_interpretation_t __default_interpret = kind;
  Storage __x;

protected:
  __HIPSPV_METHOD float get(int index) const { return format8(kind).value(__x >> 8 * index); }
  template <class Float> __HIPSPV_METHOD void set(Float x, Float y = 0, Float z = 0, Float w = 0) {
    __x = static_cast<Storage>(code(x) | code(y) << 8 | code(z) << 16 | code(w) << 24);
  }
  template <class Float> static __HIPSPV_METHOD unsigned code(Float x) {
    return format8(kind).code_of(x, __HIP_SATFINITE);
  }
};

template <__hip_fp8_interpretation_t kind> struct fp8 : fp8_storage<kind, __hip_fp8_storage_t> {
  fp8() = default;
  __HIPSPV_METHOD fp8(float x) { this->set(x); }
  __HIPSPV_METHOD fp8(double x) { this->set(x); }
  __HIPSPV_METHOD fp8(__half x) { this->set(__half2float(x)); }
  __HIPSPV_METHOD fp8(__hip_bfloat16 x) { this->set(__bfloat162float(x)); }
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

template <__hip_fp8_interpretation_t kind> struct fp8x2 : fp8_storage<kind, __hip_fp8x2_storage_t> {
  fp8x2() = default;
  __HIPSPV_METHOD fp8x2(float2 a) { this->set(a.x, a.y); }
  __HIPSPV_METHOD fp8x2(double2 a) { this->set(a.x, a.y); }
  __HIPSPV_METHOD fp8x2(__half2 a) { this->template set<float>(a.x, a.y); }
  __HIPSPV_METHOD fp8x2(__hip_bfloat162 a) { this->template set<float>(a.x, a.y); }
  __HIPSPV_METHOD operator float2() const { return {this->get(0), this->get(1)}; }
  __HIPSPV_METHOD operator __half2() const { return {this->get(0), this->get(1)}; }
};

template <__hip_fp8_interpretation_t kind> struct fp8x4 : fp8_storage<kind, __hip_fp8x4_storage_t> {
  fp8x4() = default;
  __HIPSPV_METHOD fp8x4(float4 a) { this->set(a.x, a.y, a.z, a.w); }
  __HIPSPV_METHOD fp8x4(double4 a) { this->set(a.x, a.y, a.z, a.w); }
  __HIPSPV_METHOD fp8x4(__half2 a, __half2 b) { this->template set<float>(a.x, a.y, b.x, b.y); }
  __HIPSPV_METHOD fp8x4(__hip_bfloat162 a, __hip_bfloat162 b) {
    this->template set<float>(a.x, a.y, b.x, b.y);
  }
  __HIPSPV_METHOD operator float4() const {
    return {this->get(0), this->get(1), this->get(2), this->get(3)};
  }
};

} // namespace __hipspv

#define __HIPSPV_TYPES(name, kind)                                                                 \
  typedef __hipspv::fp8<kind> __hip_fp8_##name;                                                    \
  typedef __hipspv::fp8x2<kind> __hip_fp8x2_##name;                                                \
  typedef __hipspv::fp8x4<kind> __hip_fp8x4_##name;
__HIPSPV_TYPES(e4m3, __HIP_E4M3)
__HIPSPV_TYPES(e5m2, __HIP_E5M2)
__HIPSPV_TYPES(e4m3_fnuz, __HIP_E4M3_FNUZ)
__HIPSPV_TYPES(e5m2_fnuz, __HIP_E5M2_FNUZ)
#undef __HIPSPV_TYPES
