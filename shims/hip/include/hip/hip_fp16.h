// IEEE 754 half precision: `__half` and `__half2`, for both sides.
#pragma once

#include <hip/hip_runtime.h>

#ifdef __cplusplus
#include "detail/small_floats.h"

#define __HIPSPV_ONE __half
#define __HIPSPV_TWO __half2
#define __HIPSPV_RAW __half_raw
#define __HIPSPV_RAW_TWO __half2_raw
#define __HIPSPV_FORMAT __hipspv::half_format
#define __HIPSPV_NAME(before, after) before##half##after
#include "detail/float16/family.h"

__HIPSPV_REPLACEABLE __HIPSPV_BOTH __half2 __half2half2(__half x) {
  return {x, x};
}

typedef __half half;
typedef __half2 half2;

#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPRT_ZERO_FP16 __ushort_as_half(0x0000)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)
#endif
