// bfloat16: `__hip_bfloat16` and `__hip_bfloat162`, for both sides.
#pragma once

#include <hip/hip_fp16.h>

#ifdef __cplusplus
#include "detail/small_floats.h"

#define __HIPSPV_ONE __hip_bfloat16
#define __HIPSPV_TWO __hip_bfloat162
#define __HIPSPV_RAW __hip_bfloat16_raw
#define __HIPSPV_RAW_TWO __hip_bfloat162_raw
#define __HIPSPV_FORMAT __hipspv::bfloat16_format
#define __HIPSPV_NAME(before, after) before##bfloat16##after
#include "detail/float16/family.h"

__HIPSPV_REPLACEABLE __HIPSPV_BOTH __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 x) {
  return {x, x};
}

#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#endif
