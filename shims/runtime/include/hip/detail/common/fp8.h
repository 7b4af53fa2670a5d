// 8-bit floating-point numbers, for storage: the Open Compute Project's two formats, and AMD's FNUZ
// forms of them, with one NaN and neither infinities nor -0.
// CUDA's header of this name is generated from it, without the lines that are marked.
#pragma once

#include <hip/detail/fp8.h>

typedef unsigned char __hip_fp8_storage_t;
typedef unsigned short __hip_fp8x2_storage_t;
typedef unsigned __hip_fp8x4_storage_t;

enum __hip_fp8_interpretation_t {
  __HIP_E4M3,
  __HIP_E5M2,
  __HIP_E4M3_FNUZ, /* HIP only */
  __HIP_E5M2_FNUZ, /* HIP only */
};
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };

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

#define __HIPSPV_TYPE(name, base, kind)                                                            \
  struct name : __hipspv::base<kind> {                                                             \
    static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;                    \
    static constexpr __hip_fp8_interpretation_t __default_interpret = kind;                        \
    name() = default;                                                                              \
    using __hipspv::base<kind>::base;                                                              \
  };
#define __HIPSPV_TYPES(name, kind)                                                                 \
  __HIPSPV_TYPE(__hip_fp8_##name, fp8, kind)                                                       \
  __HIPSPV_TYPE(__hip_fp8x2_##name, fp8x2, kind)                                                   \
  __HIPSPV_TYPE(__hip_fp8x4_##name, fp8x4, kind)
__HIPSPV_TYPES(e4m3, __HIP_E4M3)
__HIPSPV_TYPES(e5m2, __HIP_E5M2)
__HIPSPV_TYPES(e4m3_fnuz, __HIP_E4M3_FNUZ) /* HIP only */
__HIPSPV_TYPES(e5m2_fnuz, __HIP_E5M2_FNUZ) /* HIP only */
#undef __HIPSPV_TYPES
#undef __HIPSPV_TYPE
