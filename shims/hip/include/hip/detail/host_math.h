// CUDA's maths beyond C's, for host code. A program or a C library that has its own wins.
#pragma once

#include "math.h"
#include "special_functions.h"

#define __HIPSPV_UNARY(name, result)                                                               \
  __HIPSPV_REPLACEABLE double name(double x) { return static_cast<double>(result); }               \
  __HIPSPV_REPLACEABLE float name##f(float x) { return static_cast<float>(result); }               \
  template <class T, class = typename __hipspv::result_if<__is_same(T, float), T>::type>           \
  T name(T x) {                                                                                    \
    return name##f(x);                                                                             \
  }
__HIPSPV_UNARY(rsqrt, 1 / __builtin_sqrt(x))
__HIPSPV_UNARY(rcbrt, 1 / cbrtl(x))
__HIPSPV_UNARY(sinpi, __hipspv::host::sinpi(x))
__HIPSPV_UNARY(cospi, __hipspv::host::cospi(x))
__HIPSPV_UNARY(erfinv, __hipspv::host::erfinv(x))
__HIPSPV_UNARY(erfcinv, __hipspv::host::erfcinv(x))
__HIPSPV_UNARY(erfcx, __hipspv::host::erfcx(x))
__HIPSPV_UNARY(normcdf, erfcl(-x / sqrtl(2)) / 2)
__HIPSPV_UNARY(normcdfinv, 0 - sqrtl(2) * __hipspv::host::erfcinv(2.0L * x))
#undef __HIPSPV_UNARY

__HIPSPV_REPLACEABLE void sincospi(double x, double *sine, double *cosine) {
  *sine = sinpi(x), *cosine = cospi(x);
}
__HIPSPV_REPLACEABLE void sincospif(float x, float *sine, float *cosine) {
  *sine = sinpif(x), *cosine = cospif(x);
}
