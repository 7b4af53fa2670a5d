// CUDA's __reduce_*_sync. Programs define their own for architectures before sm_80.
#pragma once

#include "integer.h"
#include "min_max.h"
#include "warp.h"

// `step` is an expression of `result` and `other`.
#define __HIPSPV_REDUCE(name, T, step)                                                             \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T __reduce_##name##_sync(unsigned mask, T value) {          \
    unsigned lanes = __ballot_sync(mask, 1);                                                       \
    T result = __shfl_sync(mask, value, __ffs(lanes) - 1);                                         \
    while (lanes &= lanes - 1) {                                                                   \
      T other = __shfl_sync(mask, value, __ffs(lanes) - 1);                                        \
      result = step;                                                                               \
    }                                                                                              \
    return result;                                                                                 \
  }

__HIPSPV_REDUCE(add, unsigned, result + other)
__HIPSPV_REDUCE(add, int, static_cast<int>(static_cast<unsigned>(result) + other))
__HIPSPV_REDUCE(min, unsigned, min(result, other))
__HIPSPV_REDUCE(min, int, min(result, other))
__HIPSPV_REDUCE(max, unsigned, max(result, other))
__HIPSPV_REDUCE(max, int, max(result, other))
__HIPSPV_REDUCE(and, unsigned, result & other)
__HIPSPV_REDUCE(or, unsigned, result | other)
__HIPSPV_REDUCE(xor, unsigned, result ^ other)
#undef __HIPSPV_REDUCE
