// Bit casts, and conversions with a named rounding mode.
#pragma once

#include "qualifiers.h"

__HIPSPV_DEVICE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
__HIPSPV_DEVICE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
__HIPSPV_DEVICE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
__HIPSPV_DEVICE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
__HIPSPV_DEVICE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
__HIPSPV_DEVICE long long __double_as_longlong(double x) {
  return __builtin_bit_cast(long long, x);
}
__HIPSPV_DEVICE int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
__HIPSPV_DEVICE int __double2hiint(double x) {
  return static_cast<int>(__double_as_longlong(x) >> 32);
}
__HIPSPV_DEVICE double __hiloint2double(int high, int low) {
  return __builtin_bit_cast(double, static_cast<unsigned long long>(high) << 32 |
                                        static_cast<unsigned>(low));
}

__HIPSPV_DEVICE double __int2double_rn(int x) { return x; }
__HIPSPV_DEVICE double __uint2double_rn(unsigned x) { return x; }

// In shims/hip/lib/conversions.cl.
#define __HIPSPV_CONVERSION(name, From, To)                                                        \
  __device__ To name##_rn(From), name##_rz(From), name##_ru(From), name##_rd(From);
extern "C" {
__HIPSPV_CONVERSION(__float2int, float, int)
__HIPSPV_CONVERSION(__float2uint, float, unsigned)
__HIPSPV_CONVERSION(__float2ll, float, long long)
__HIPSPV_CONVERSION(__float2ull, float, unsigned long long)
__HIPSPV_CONVERSION(__double2int, double, int)
__HIPSPV_CONVERSION(__double2uint, double, unsigned)
__HIPSPV_CONVERSION(__double2ll, double, long long)
__HIPSPV_CONVERSION(__double2ull, double, unsigned long long)
__HIPSPV_CONVERSION(__double2float, double, float)
__HIPSPV_CONVERSION(__int2float, int, float)
__HIPSPV_CONVERSION(__uint2float, unsigned, float)
__HIPSPV_CONVERSION(__ll2float, long long, float)
__HIPSPV_CONVERSION(__ull2float, unsigned long long, float)
__HIPSPV_CONVERSION(__ll2double, long long, double)
__HIPSPV_CONVERSION(__ull2double, unsigned long long, double)
}
#undef __HIPSPV_CONVERSION
