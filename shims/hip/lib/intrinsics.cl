// CUDA's floating-point intrinsics.

#include "library.h"

EXPORT(float, __sinf, (float x)) { return native_sin(x); }
EXPORT(float, __cosf, (float x)) { return native_cos(x); }
EXPORT(float, __tanf, (float x)) { return native_tan(x); }
EXPORT(float, __expf, (float x)) { return native_exp(x); }
EXPORT(float, __exp10f, (float x)) { return native_exp10(x); }
EXPORT(float, __logf, (float x)) { return native_log(x); }
EXPORT(float, __log2f, (float x)) { return native_log2(x); }
EXPORT(float, __log10f, (float x)) { return native_log10(x); }
EXPORT(float, __powf, (float x, float y)) { return native_exp2(y * native_log2(x)); }
EXPORT(void, __sincosf, (float x, float *sine, float *cosine)) {
  *sine = native_sin(x), *cosine = native_cos(x);
}

#pragma OPENCL FP_CONTRACT OFF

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
