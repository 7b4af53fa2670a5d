// Part of family.h: conversions, bit casts and moves between the halves of a pair.

#define __HIPSPV_INTEGER(name, T, suffix, mode)                                                    \
  __HIPSPV_FUNCTION T __HIPSPV_NAME(__, 2##name##suffix)(__HIPSPV_ONE x) {                         \
    return __hipspv::to_integer<T>(x, __hipspv::mode);                                             \
  }                                                                                                \
  __HIPSPV_FUNCTION __HIPSPV_ONE __HIPSPV_NAME(__##name##2, suffix)(T x) {                         \
    return __HIPSPV_NAME(__float2, suffix)(__hipspv::odd_float(x));                                \
  }
#define __HIPSPV_MODE(suffix, mode)                                                                \
  __HIPSPV_FUNCTION __HIPSPV_ONE __HIPSPV_NAME(__float2, suffix)(float x) {                        \
    if (__hipspv::mode == __hipspv::to_nearest) return x;                                          \
    return __HIPSPV_RAW{__HIPSPV_FORMAT::round(x, __hipspv::mode)};                                \
  }                                                                                                \
  __HIPSPV_INTEGER(short, short, suffix, mode)                                                     \
  __HIPSPV_INTEGER(ushort, unsigned short, suffix, mode)                                           \
  __HIPSPV_INTEGER(int, int, suffix, mode)                                                         \
  __HIPSPV_INTEGER(uint, unsigned, suffix, mode)                                                   \
  __HIPSPV_INTEGER(ll, long long, suffix, mode)                                                    \
  __HIPSPV_INTEGER(ull, unsigned long long, suffix, mode)
__HIPSPV_MODE(_rn, to_nearest)
__HIPSPV_MODE(_rz, towards_zero)
__HIPSPV_MODE(_ru, upwards)
__HIPSPV_MODE(_rd, downwards)
#undef __HIPSPV_MODE
#undef __HIPSPV_INTEGER

#define __HIPSPV_GIVES(T, before, after) __HIPSPV_FUNCTION T __HIPSPV_NAME(before, after)
__HIPSPV_GIVES(__HIPSPV_ONE, __float2, )(float x) { return x; }
__HIPSPV_GIVES(__HIPSPV_ONE, __double2, )(double x) { return x; }
__HIPSPV_GIVES(float, __, 2float)(__HIPSPV_ONE x) { return x; }
__HIPSPV_GIVES(signed char, __, 2char_rz)(__HIPSPV_ONE x) { return x; }
__HIPSPV_GIVES(unsigned char, __, 2uchar_rz)(__HIPSPV_ONE x) { return x; }

__HIPSPV_GIVES(short, __, _as_short)(__HIPSPV_ONE x) { return static_cast<short>(x.__x); }
__HIPSPV_GIVES(unsigned short, __, _as_ushort)(__HIPSPV_ONE x) { return x.__x; }
__HIPSPV_GIVES(__HIPSPV_ONE, __ushort_as_, )(unsigned short x) { return __HIPSPV_RAW{x}; }
__HIPSPV_GIVES(__HIPSPV_ONE, __short_as_, )(short x) {
  return __HIPSPV_RAW{static_cast<unsigned short>(x)};
}

__HIPSPV_GIVES(__HIPSPV_TWO, make_, 2)(__HIPSPV_ONE x, __HIPSPV_ONE y) { return {x, y}; }
__HIPSPV_GIVES(__HIPSPV_TWO, __halves2, 2)(__HIPSPV_ONE x, __HIPSPV_ONE y) { return {x, y}; }
__HIPSPV_GIVES(__HIPSPV_TWO, __float2, 2_rn)(float x) { return {x, x}; }
__HIPSPV_GIVES(__HIPSPV_TWO, __floats2, 2_rn)(float x, float y) { return {x, y}; }
__HIPSPV_GIVES(__HIPSPV_TWO, __float22, 2_rn)(float2 a) { return {a.x, a.y}; }
__HIPSPV_GIVES(float2, __, 22float2)(__HIPSPV_TWO a) { return {a.x, a.y}; }
__HIPSPV_GIVES(__HIPSPV_ONE, __low2, )(__HIPSPV_TWO a) { return a.x; }
__HIPSPV_GIVES(__HIPSPV_ONE, __high2, )(__HIPSPV_TWO a) { return a.y; }
__HIPSPV_GIVES(__HIPSPV_TWO, __low2, 2)(__HIPSPV_TWO a) { return {a.x, a.x}; }
__HIPSPV_GIVES(__HIPSPV_TWO, __high2, 2)(__HIPSPV_TWO a) { return {a.y, a.y}; }
__HIPSPV_GIVES(__HIPSPV_TWO, __lows2, 2)(__HIPSPV_TWO a, __HIPSPV_TWO b) { return {a.x, b.x}; }
__HIPSPV_GIVES(__HIPSPV_TWO, __highs2, 2)(__HIPSPV_TWO a, __HIPSPV_TWO b) { return {a.y, b.y}; }
#undef __HIPSPV_GIVES

__HIPSPV_FUNCTION float __low2float(__HIPSPV_TWO a) { return a.x; }
__HIPSPV_FUNCTION float __high2float(__HIPSPV_TWO a) { return a.y; }
__HIPSPV_FUNCTION __HIPSPV_TWO __lowhigh2highlow(__HIPSPV_TWO a) { return {a.y, a.x}; }
