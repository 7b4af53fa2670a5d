// bfloat16 and its pair, for both sides.
#pragma once

#include "small_floats.h"

// The name of a small float's type, which is that of the language whose header came first.
#ifdef __HIPSPV_CUDA
#define __HIPSPV_SMALL(name) __nv_##name
#else
#define __HIPSPV_SMALL(name) __hip_##name
#endif

#define __HIPSPV_ONE __HIPSPV_SMALL(bfloat16)
#define __HIPSPV_TWO __HIPSPV_SMALL(bfloat162)
#define __HIPSPV_RAW __HIPSPV_SMALL(bfloat16_raw)
#define __HIPSPV_RAW_TWO __HIPSPV_SMALL(bfloat162_raw)
#define __HIPSPV_FORMAT __hipspv::bfloat16_format
#define __HIPSPV_NAME(before, after) before##bfloat16##after

#include "float16/family.h"

__HIPSPV_REPLACEABLE __HIPSPV_BOTH __HIPSPV_SMALL(bfloat162)
    __bfloat162bfloat162(__HIPSPV_SMALL(bfloat16) x) {
  return {x, x};
}
