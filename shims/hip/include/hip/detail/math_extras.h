// CUDA's maths beyond C's, and its intrinsics. The device library defines what is only declared.
#pragma once

#include "qualifiers.h"

#include <math.h>

#define __HIPSPV_UNARY(name)                                                                       \
  extern "C" __device__ float name##f(float);                                                      \
  extern "C" __device__ double name(double);                                                       \
  __HIPSPV_DEVICE float name(float x) { return name##f(x); }                                       \
  template <class T, class = decltype(T() % 1)> __HIPSPV_DEVICE double name(T x) {                 \
    return name(static_cast<double>(x));                                                           \
  }
__HIPSPV_UNARY(cospi)
__HIPSPV_UNARY(erfcinv)
__HIPSPV_UNARY(erfinv)
__HIPSPV_UNARY(exp10)
__HIPSPV_UNARY(normcdf)
__HIPSPV_UNARY(normcdfinv)
__HIPSPV_UNARY(rcbrt)
__HIPSPV_UNARY(rsqrt)
__HIPSPV_UNARY(sinpi)
#undef __HIPSPV_UNARY

extern "C" {
__device__ void sincosf(float x, float *sine, float *cosine);
__device__ void sincos(double x, double *sine, double *cosine);
__device__ void sincospif(float x, float *sine, float *cosine);
__device__ void sincospi(double x, double *sine, double *cosine);
__device__ float rhypotf(float, float);
__device__ double rhypot(double, double);
__device__ float norm3df(float, float, float), rnorm3df(float, float, float);
__device__ double norm3d(double, double, double), rnorm3d(double, double, double);
__device__ float norm4df(float, float, float, float), rnorm4df(float, float, float, float);
__device__ double norm4d(double, double, double, double), rnorm4d(double, double, double, double);

// CUDA's fast forms.
__device__ float __sinf(float), __cosf(float), __tanf(float);
__device__ float __expf(float), __exp10f(float), __powf(float, float);
__device__ float __logf(float), __log2f(float), __log10f(float);
__device__ void __sincosf(float x, float *sine, float *cosine);

// Rounded to nearest, and never fused with a neighbouring operation.
__device__ float __fadd_rn(float, float), __fsub_rn(float, float), __fmul_rn(float, float);
__device__ double __dadd_rn(double, double), __dsub_rn(double, double), __dmul_rn(double, double);
__device__ float __fdiv_rn(float, float), __frcp_rn(float), __fsqrt_rn(float), __frsqrt_rn(float);
__device__ double __ddiv_rn(double, double), __drcp_rn(double), __dsqrt_rn(double);
__device__ float __fmaf_rn(float, float, float);
__device__ double __fma_rn(double, double, double);
}

__HIPSPV_DEVICE void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
__HIPSPV_DEVICE void sincospi(float x, float *sine, float *cosine) { sincospif(x, sine, cosine); }
__HIPSPV_DEVICE float fdividef(float x, float y) { return x / y; }
__HIPSPV_DEVICE float __fdividef(float x, float y) { return x / y; }
__HIPSPV_DEVICE float __saturatef(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }
