// CUDA's floating-point intrinsics.

#include "library.h"

// Not OpenCL's native_ functions, which have no error bound: Intel's CPU driver gives 11 bits.
EXPORT(float, __sinf, (float x)) { return sin(x); }
EXPORT(float, __cosf, (float x)) { return cos(x); }
EXPORT(float, __tanf, (float x)) { return tan(x); }
EXPORT(float, __expf, (float x)) { return exp(x); }
EXPORT(float, __exp10f, (float x)) { return exp10(x); }
EXPORT(float, __logf, (float x)) { return log(x); }
EXPORT(float, __log2f, (float x)) { return log2(x); }
EXPORT(float, __log10f, (float x)) { return log10(x); }
EXPORT(float, __powf, (float x, float y)) { return exp2(y * log2(x)); }
EXPORT(void, __sincosf, (float x, float *sine, float *cosine)) {
  *sine = sin(x), *cosine = cos(x);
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
