// IEEE 754 half precision: `__half` and `__half2`, for both sides.
#pragma once

#include "small_floats.h"

#define __HIPSPV_ONE __half
#define __HIPSPV_TWO __half2
#define __HIPSPV_RAW __half_raw
#define __HIPSPV_RAW_TWO __half2_raw
#define __HIPSPV_FORMAT __hipspv::half_format
#define __HIPSPV_NAME(before, after) before##half##after
#include "float16/family.h"

__HIPSPV_REPLACEABLE __HIPSPV_BOTH __half2 __half2half2(__half x) {
  return {x, x};
}

typedef __half half;
typedef __half2 half2;
