// CUDA's conversions with a named rounding mode.

#include "library.h"

// Out of range saturates. A NaN gives `from_nan`, which in CUDA depends on the two types.
#define ROUND_TO_INTEGER(name, From, To, from_nan, round)                                          \
  EXPORT(To, name, (From x)) { return x != x ? from_nan : to_##To##_sat(round(x)); }
#define TO_INTEGER(name, From, To, from_nan)                                                       \
  ROUND_TO_INTEGER(name##_rn, From, To, from_nan, rint)                                            \
  ROUND_TO_INTEGER(name##_rz, From, To, from_nan, trunc)                                           \
  ROUND_TO_INTEGER(name##_ru, From, To, from_nan, ceil)                                            \
  ROUND_TO_INTEGER(name##_rd, From, To, from_nan, floor)

TO_INTEGER(__float2int, float, int, 0)
TO_INTEGER(__float2uint, float, uint, 0)
TO_INTEGER(__float2ll, float, long, LONG_MIN)
TO_INTEGER(__float2ull, float, ulong, 1ul << 63)
TO_INTEGER(__double2int, double, int, INT_MIN)
TO_INTEGER(__double2uint, double, uint, 1u << 31)
TO_INTEGER(__double2ll, double, long, LONG_MIN)
TO_INTEGER(__double2ull, double, ulong, 1ul << 63)

#define TO_FLOATING(name, From, To)                                                                \
  EXPORT(To, name##_rn, (From x)) { return (To)x; }                                                \
  EXPORT(To, name##_rz, (From x)) { return to_##To##_rz(x); }                                      \
  EXPORT(To, name##_ru, (From x)) { return to_##To##_ru(x); }                                      \
  EXPORT(To, name##_rd, (From x)) { return to_##To##_rd(x); }

TO_FLOATING(__double2float, double, float)
TO_FLOATING(__int2float, int, float)
TO_FLOATING(__uint2float, uint, float)
TO_FLOATING(__ll2float, long, float)
TO_FLOATING(__ull2float, ulong, float)
TO_FLOATING(__ll2double, long, double)
TO_FLOATING(__ull2double, ulong, double)
