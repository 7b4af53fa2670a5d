// HIP's older bfloat16 type, which has operators and no functions of its own.
#pragma once

#include <hip/hip_runtime.h>

#ifndef __cplusplus

typedef struct hip_bfloat16 {
  uint16_t data;
} hip_bfloat16;

#else

#include "detail/small_floats.h"

#include <iosfwd>

struct hip_bfloat16 {
  typedef __hipspv::bfloat16_format __format;
  enum truncate_t { truncate };

  uint16_t data;

  hip_bfloat16() = default;
  __HIPSPV_METHOD explicit hip_bfloat16(float x) : data(__format::code_of(x)) {}
  __HIPSPV_METHOD hip_bfloat16(float x, truncate_t)
      : data(__format::round(x, __hipspv::towards_zero)) {}
  __HIPSPV_METHOD hip_bfloat16 &operator=(float x) { return *this = hip_bfloat16(x); }
  __HIPSPV_METHOD operator float() const { return __format::value(data); }

  static __HIPSPV_METHOD hip_bfloat16 round_to_bfloat16(float x) { return hip_bfloat16(x); }
  static __HIPSPV_METHOD hip_bfloat16 round_to_bfloat16(float x, truncate_t) {
    return hip_bfloat16(x, truncate);
  }
};

// Comparisons need nothing: they convert to `float`.
#define __HIPSPV_OPERATOR(op)                                                                      \
  __HIPSPV_BOTH hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) {                         \
    return hip_bfloat16(static_cast<float>(a) op static_cast<float>(b));                           \
  }                                                                                                \
  __HIPSPV_BOTH hip_bfloat16 &operator op##=(hip_bfloat16 &a, hip_bfloat16 b) { return a = a op b; }
#define __HIPSPV_SIGN(op)                                                                          \
  __HIPSPV_BOTH hip_bfloat16 operator op(hip_bfloat16 a) {                                         \
    return hip_bfloat16(op static_cast<float>(a));                                                 \
  }                                                                                                \
  __HIPSPV_BOTH hip_bfloat16 &operator op##op(hip_bfloat16 &a) {                                   \
    return a = a op hip_bfloat16(1);                                                               \
  }                                                                                                \
  __HIPSPV_BOTH hip_bfloat16 operator op##op(hip_bfloat16 &a, int) {                               \
    hip_bfloat16 before = a;                                                                       \
    op##op a;                                                                                      \
    return before;                                                                                 \
  }
__HIPSPV_OPERATOR(+)
__HIPSPV_OPERATOR(-)
__HIPSPV_OPERATOR(*)
__HIPSPV_OPERATOR(/)
__HIPSPV_SIGN(+)
__HIPSPV_SIGN(-)
#undef __HIPSPV_SIGN
#undef __HIPSPV_OPERATOR

template <class Char, class Traits>
std::basic_ostream<Char, Traits> &operator<<(std::basic_ostream<Char, Traits> &out,
                                             hip_bfloat16 x) {
  return out << static_cast<float>(x);
}

namespace std {
__HIPSPV_BOTH bool isinf(hip_bfloat16 x) { return (x.data & 0x7fff) == 0x7f80; }
__HIPSPV_BOTH bool isnan(hip_bfloat16 x) { return (x.data & 0x7fff) > 0x7f80; }
__HIPSPV_BOTH bool iszero(hip_bfloat16 x) { return (x.data & 0x7fff) == 0; }
} // namespace std

#endif
