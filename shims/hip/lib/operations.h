// The mathematical functions that each target provides, under the plugin's own names.
#pragma once

#define OPERATION(Result, name, parameters, types)                                                 \
  __attribute__((overloadable)) Result name parameters __asm__("__hipspv_math." #name "." #types)
#define PURE __attribute__((const)) OPERATION

#define ONE(name) PURE(float, name, (float), f); PURE(double, name, (double), d);
#define TWO(name) PURE(float, name, (float, float), ff); PURE(double, name, (double, double), dd);
ONE(acos) ONE(acosh) ONE(asin) ONE(asinh) ONE(atan) ONE(atanh) ONE(cbrt) ONE(cos) ONE(cosh)
ONE(cospi) ONE(erf) ONE(erfc) ONE(exp) ONE(exp10) ONE(exp2) ONE(expm1) ONE(lgamma) ONE(log)
ONE(log10) ONE(log1p) ONE(log2) ONE(logb) ONE(rsqrt) ONE(sin) ONE(sinh) ONE(sinpi) ONE(tan)
ONE(tgamma) TWO(atan2) TWO(fdim) TWO(fmax) TWO(fmin) TWO(fmod) TWO(hypot) TWO(nextafter) TWO(pow)
TWO(remainder)
#undef ONE
#undef TWO

// A GPU's own instruction, or on any other device the last operand.
#define FAST(name) PURE(float, fast_##name, (float, float), ff);
FAST(cos) FAST(exp) FAST(exp10) FAST(exp2) FAST(log) FAST(log10) FAST(log2) FAST(sin)
PURE(float, fast_divide, (float, float, float), fff);
#undef FAST

// Not every driver has the forms that take a generic pointer.
OPERATION(float, frexp, (float, private int *), fPi);
OPERATION(double, frexp, (double, private int *), dPi);
OPERATION(float, remquo, (float, float, private int *), ffPi);
OPERATION(double, remquo, (double, double, private int *), ddPi);

// The upper half of a product.
PURE(int, mulhi, (int, int), ii);
PURE(uint, mulhi, (uint, uint), jj);
PURE(long, mulhi, (long, long), ll);
PURE(ulong, mulhi, (ulong, ulong), mm);

// Conversions that round towards zero and saturate.
#define SATURATING(T) PURE(T, to_##T##_sat, (float), f); PURE(T, to_##T##_sat, (double), d);
SATURATING(int) SATURATING(uint) SATURATING(long) SATURATING(ulong)
#undef SATURATING

// Conversions that round towards zero, up and down.
#define ROUNDING(To, From, type)                                                                   \
  PURE(To, to_##To##_rz, (From), type);                                                            \
  PURE(To, to_##To##_ru, (From), type);                                                            \
  PURE(To, to_##To##_rd, (From), type);
ROUNDING(float, double, d) ROUNDING(float, int, i) ROUNDING(float, uint, j) ROUNDING(float, long, l)
ROUNDING(float, ulong, m) ROUNDING(double, long, l) ROUNDING(double, ulong, m)
#undef ROUNDING
#undef PURE
#undef OPERATION

// Those whose result IEEE 754 fixes are LLVM's intrinsics, which the optimiser understands.
#define ceil(x) __builtin_elementwise_ceil(x)
#define copysign(x, y) __builtin_elementwise_copysign(x, y)
#define fabs(x) __builtin_elementwise_abs(x)
#define floor(x) __builtin_elementwise_floor(x)
#define fma(x, y, z) __builtin_elementwise_fma(x, y, z)
#define isinf(x) __builtin_isinf(x)
#define rint(x) __builtin_elementwise_rint(x)
#define round(x) __builtin_elementwise_round(x)
#define sqrt(x) __builtin_elementwise_sqrt(x)
#define trunc(x) __builtin_elementwise_trunc(x)
