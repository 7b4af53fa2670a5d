// CUDA's maths beyond C's, and its intrinsics. The device library defines what is only declared.
#pragma once

#include "qualifiers.h"

#include <math.h>

#ifdef __HIPSPV_CUDA
#define __HIPSPV_OF_INTEGER(name)
#else
#define __HIPSPV_OF_INTEGER(name)                                                                  \
  template <class T, class = decltype(T() % 1)> __HIPSPV_DEVICE double name(T x) {                 \
    return name(static_cast<double>(x));                                                           \
  }
#endif
#define __HIPSPV_UNARY(name)                                                                       \
  extern "C" __device__ float name##f(float);                                                      \
  extern "C" __device__ double name(double);                                                       \
  __HIPSPV_DEVICE float name(float x) { return name##f(x); }                                       \
  __HIPSPV_OF_INTEGER(name)
__HIPSPV_UNARY(cospi)
__HIPSPV_UNARY(cyl_bessel_i0)
__HIPSPV_UNARY(cyl_bessel_i1)
__HIPSPV_UNARY(erfcinv)
__HIPSPV_UNARY(erfcx)
__HIPSPV_UNARY(erfinv)
__HIPSPV_UNARY(exp10)
__HIPSPV_UNARY(j0)
__HIPSPV_UNARY(j1)
__HIPSPV_UNARY(normcdf)
__HIPSPV_UNARY(normcdfinv)
__HIPSPV_UNARY(rcbrt)
__HIPSPV_UNARY(rsqrt)
__HIPSPV_UNARY(sinpi)
__HIPSPV_UNARY(y0)
__HIPSPV_UNARY(y1)
#undef __HIPSPV_UNARY
#undef __HIPSPV_OF_INTEGER

extern "C" {
__device__ void sincosf(float x, float *sine, float *cosine);
__device__ void sincos(double x, double *sine, double *cosine);
__device__ void sincospif(float x, float *sine, float *cosine);
__device__ void sincospi(double x, double *sine, double *cosine);
__device__ float jnf(int order, float), ynf(int order, float);
__device__ double jn(int order, double), yn(int order, double);
__device__ float rhypotf(float, float);
__device__ double rhypot(double, double);
__device__ float norm3df(float, float, float), rnorm3df(float, float, float);
__device__ double norm3d(double, double, double), rnorm3d(double, double, double);
__device__ float norm4df(float, float, float, float), rnorm4df(float, float, float, float);
__device__ double norm4d(double, double, double, double), rnorm4d(double, double, double, double);
__device__ float __hipspv_normf(int count, const float *parts, bool reciprocal);
__device__ double __hipspv_norm(int count, const double *parts, bool reciprocal);

// CUDA's fast forms.
__device__ float __sinf(float), __cosf(float), __tanf(float);
__device__ float __expf(float), __exp10f(float), __powf(float, float);
__device__ float __fdividef(float, float);
__device__ float __logf(float), __log2f(float), __log10f(float);
__device__ void __sincosf(float x, float *sine, float *cosine);

// Rounded once in the named direction, and never fused with a neighbouring operation.
#define __HIPSPV_ROUNDED(T, name, ...)                                                             \
  __device__ T name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__),             \
      name##_rd(__VA_ARGS__);
#define __HIPSPV_OPERATIONS(T, prefix, fma)                                                        \
  __HIPSPV_ROUNDED(T, prefix##add, T, T)                                                           \
  __HIPSPV_ROUNDED(T, prefix##sub, T, T)                                                           \
  __HIPSPV_ROUNDED(T, prefix##mul, T, T)                                                           \
  __HIPSPV_ROUNDED(T, prefix##div, T, T)                                                           \
  __HIPSPV_ROUNDED(T, prefix##rcp, T)                                                              \
  __HIPSPV_ROUNDED(T, prefix##sqrt, T)                                                             \
  __HIPSPV_ROUNDED(T, fma, T, T, T)
__HIPSPV_OPERATIONS(float, __f, __fmaf)
__HIPSPV_OPERATIONS(double, __d, __fma)
#undef __HIPSPV_OPERATIONS
#undef __HIPSPV_ROUNDED
__device__ float __frsqrt_rn(float);
}

__HIPSPV_DEVICE void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
__HIPSPV_DEVICE void sincospi(float x, float *sine, float *cosine) { sincospif(x, sine, cosine); }
__HIPSPV_DEVICE float jn(int order, float x) { return jnf(order, x); }
__HIPSPV_DEVICE float yn(int order, float x) { return ynf(order, x); }

#define __HIPSPV_NORMS(T, f)                                                                       \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T norm##f(int count, const T *parts) {                      \
    return __hipspv_norm##f(count, parts, false);                                                  \
  }                                                                                                \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T rnorm##f(int count, const T *parts) {                     \
    return __hipspv_norm##f(count, parts, true);                                                   \
  }
__HIPSPV_NORMS(float, f)
__HIPSPV_NORMS(double, )
#undef __HIPSPV_NORMS

#define __HIPSPV_CLASSES(T, f)                                                                     \
  __HIPSPV_DEVICE int __isnan##f(T x) { return __builtin_isnan(x); }                               \
  __HIPSPV_DEVICE int __isinf##f(T x) { return __builtin_isinf(x); }                               \
  __HIPSPV_DEVICE int __finite##f(T x) { return __builtin_isfinite(x); }                           \
  __HIPSPV_DEVICE int __signbit##f(T x) { return __builtin_signbit(x) != 0; }
__HIPSPV_CLASSES(float, f)
__HIPSPV_CLASSES(double, )
#undef __HIPSPV_CLASSES

__HIPSPV_DEVICE float fdividef(float x, float y) { return x / y; }
__HIPSPV_DEVICE float __saturatef(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }
__HIPSPV_DEVICE float __fmaf_ieee_rn(float x, float y, float z) { return __fmaf_rn(x, y, z); }
__HIPSPV_DEVICE float __fmaf_ieee_rz(float x, float y, float z) { return __fmaf_rz(x, y, z); }
__HIPSPV_DEVICE float __fmaf_ieee_ru(float x, float y, float z) { return __fmaf_ru(x, y, z); }
__HIPSPV_DEVICE float __fmaf_ieee_rd(float x, float y, float z) { return __fmaf_rd(x, y, z); }
