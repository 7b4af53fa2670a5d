// min and max for both sides. Mixed signs compare as unsigned and a NaN loses, as in CUDA.
#pragma once

#include "qualifiers.h"

#define __HIPSPV_INTEGERS(Result, A, B)                                                            \
  __HIPSPV_REPLACEABLE __HIPSPV_BOTH constexpr Result min(A a, B b) {                              \
    return static_cast<Result>(a) < static_cast<Result>(b) ? static_cast<Result>(a)                \
                                                           : static_cast<Result>(b);               \
  }                                                                                                \
  __HIPSPV_REPLACEABLE __HIPSPV_BOTH constexpr Result max(A a, B b) {                              \
    return static_cast<Result>(a) > static_cast<Result>(b) ? static_cast<Result>(a)                \
                                                           : static_cast<Result>(b);               \
  }

#define __HIPSPV_EITHER_SIGN(T)                                                                    \
  __HIPSPV_INTEGERS(T, T, T)                                                                       \
  __HIPSPV_INTEGERS(unsigned T, unsigned T, unsigned T)                                            \
  __HIPSPV_INTEGERS(unsigned T, unsigned T, T)                                                     \
  __HIPSPV_INTEGERS(unsigned T, T, unsigned T)

#define __HIPSPV_FLOATS(Result, A, B, suffix)                                                      \
  __HIPSPV_REPLACEABLE __HIPSPV_BOTH Result min(A a, B b) { return __builtin_fmin##suffix(a, b); } \
  __HIPSPV_REPLACEABLE __HIPSPV_BOTH Result max(A a, B b) { return __builtin_fmax##suffix(a, b); }

#define __HIPSPV_NAMED(prefix, T)                                                                  \
  __HIPSPV_REPLACEABLE __HIPSPV_BOTH T prefix##min(T a, T b) { return a < b ? a : b; }             \
  __HIPSPV_REPLACEABLE __HIPSPV_BOTH T prefix##max(T a, T b) { return a > b ? a : b; }

__HIPSPV_EITHER_SIGN(int)
__HIPSPV_EITHER_SIGN(long)
__HIPSPV_EITHER_SIGN(long long)
__HIPSPV_FLOATS(float, float, float, f)
__HIPSPV_FLOATS(double, double, double, )
__HIPSPV_FLOATS(double, float, double, )
__HIPSPV_FLOATS(double, double, float, )
__HIPSPV_NAMED(u, unsigned)
__HIPSPV_NAMED(ll, long long)
__HIPSPV_NAMED(ull, unsigned long long)

#undef __HIPSPV_NAMED
#undef __HIPSPV_FLOATS
#undef __HIPSPV_EITHER_SIGN
#undef __HIPSPV_INTEGERS
