// CUDA's floating-point intrinsics.

#include "library.h"

#pragma OPENCL FP_CONTRACT OFF

// sin(x + shift * pi), by Taylor's series about the nearest zero. Like CUDA's, it loses precision
// far from 0, but stays between -1 and 1.
INLINE static float short_sine(float x, float shift) {
  // The sum's last bit is the nearest whole number's.
  float shifted = __builtin_fmaf(x, M_1_PI_F, shift) + 0x1.8p23f;
  float turns = shifted - 0x1.8p23f - shift;
  float r = __builtin_fmaf(turns, 0x1.777a5cp-24f, __builtin_fmaf(turns, -M_PI_F, x));
  r = r > M_PI_2_F ? M_PI_2_F : r < -M_PI_2_F ? -M_PI_2_F : r;
  float z = r * r, sum = __builtin_fmaf(z, -1 / 39916800.f, 1 / 362880.f);
  sum = __builtin_fmaf(z, __builtin_fmaf(z, sum, -1 / 5040.f), 1 / 120.f);
  float sine = r * __builtin_fmaf(z, __builtin_fmaf(z, sum, -1 / 6.f), 1);
  return x == 0 ? (shift == 0 ? x : 1) : as_float(as_uint(sine) ^ as_uint(shifted) << 31);
}

EXPORT(float, __fdividef, (float x, float y)) { return fast_divide(x, y, x / y); }
EXPORT(float, __sinf, (float x)) { return fast_sin(x, short_sine(x, 0)); }
EXPORT(float, __cosf, (float x)) { return fast_cos(x, short_sine(x, 0.5f)); }
EXPORT(float, __tanf, (float x)) { return exported___fdividef(exported___sinf(x), exported___cosf(x)); }
EXPORT(void, __sincosf, (float x, float *sine, float *cosine)) {
  *sine = exported___sinf(x), *cosine = exported___cosf(x);
}

// On a CPU the exact functions are about as fast as a polynomial.
EXPORT(float, __expf, (float x)) { return fast_exp(x, exp(x)); }
EXPORT(float, __exp10f, (float x)) { return fast_exp10(x, exp10(x)); }
EXPORT(float, __logf, (float x)) { return fast_log(x, log(x)); }
EXPORT(float, __log2f, (float x)) { return fast_log2(x, log2(x)); }
EXPORT(float, __log10f, (float x)) { return fast_log10(x, log10(x)); }
EXPORT(float, __powf, (float x, float y)) {
  float power = y * exported___log2f(x);
  return fast_exp2(power, exp2(power));
}

EXPORT(float, __fadd_rn, (float x, float y)) { return x + y; }
EXPORT(float, __fsub_rn, (float x, float y)) { return x - y; }
EXPORT(float, __fmul_rn, (float x, float y)) { return x * y; }
EXPORT(float, __fdiv_rn, (float x, float y)) { return x / y; }
EXPORT(float, __frcp_rn, (float x)) { return 1 / x; }
EXPORT(float, __fsqrt_rn, (float x)) { return __builtin_sqrtf(x); }
EXPORT(float, __frsqrt_rn, (float x)) { return (float)(1 / __builtin_sqrt(x)); }
EXPORT(float, __fmaf_rn, (float x, float y, float z)) { return __builtin_fmaf(x, y, z); }
EXPORT(double, __dadd_rn, (double x, double y)) { return x + y; }
EXPORT(double, __dsub_rn, (double x, double y)) { return x - y; }
EXPORT(double, __dmul_rn, (double x, double y)) { return x * y; }
EXPORT(double, __ddiv_rn, (double x, double y)) { return x / y; }
EXPORT(double, __drcp_rn, (double x)) { return 1 / x; }
EXPORT(double, __dsqrt_rn, (double x)) { return __builtin_sqrt(x); }
EXPORT(double, __fma_rn, (double x, double y, double z)) { return __builtin_fma(x, y, z); }
