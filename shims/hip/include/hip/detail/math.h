// Single- and double-precision maths on the device.
//
// The device library defines the C names (`sinf`, `sin`), so they also serve Clang's `__builtin_`
// forms and whatever in the C++ library calls those. This file adds the C++ overloads.
#pragma once

#include "math_extras.h"
#include "qualifiers.h"

#include <math.h>

namespace __hipspv {
// `Result`, if all the others are numbers.
template <bool, class Result> struct result_if {};
template <class Result> struct result_if<true, Result> {
  typedef Result type;
};
template <class Result, class Tx, class Ty = int>
using if_numbers = typename result_if<__is_arithmetic(Tx) && __is_arithmetic(Ty), Result>::type;
} // namespace __hipspv

// A function of C's <math.h>, its overload for `float`, and both in `std`.
#define __HIPSPV_STANDARD(name, Float, float_parameters, Double, double_parameters, arguments)     \
  extern "C" __device__ Float name##f float_parameters;                                            \
  extern "C" __device__ Double name double_parameters;                                             \
  __HIPSPV_DEVICE Float name float_parameters { return name##f arguments; }                        \
  namespace std {                                                                                  \
  using ::name;                                                                                    \
  using ::name##f;                                                                                 \
  }

#define __HIPSPV_UNARY(name) __HIPSPV_STANDARD(name, float, (float x), double, (double), (x))
#define __HIPSPV_TO_INTEGER(name, T) __HIPSPV_STANDARD(name, T, (float x), T, (double), (x))
#define __HIPSPV_WITH(name, T)                                                                     \
  __HIPSPV_STANDARD(name, float, (float x, T y), double, (double, T), (x, y))

// Mixed and integer arguments are computed in `double`. The C++ library's own templates for that
// were parsed before our overloads, so they can call only the host's function.
#define __HIPSPV_BINARY(name)                                                                      \
  template <class Tx, class Ty>                                                                    \
  __HIPSPV_DEVICE __hipspv::if_numbers<double, Tx, Ty> name(Tx x, Ty y);                           \
  __HIPSPV_STANDARD(name, float, (float x, float y), double, (double, double), (x, y))             \
  template <class Tx, class Ty>                                                                    \
  __HIPSPV_DEVICE __hipspv::if_numbers<double, Tx, Ty> name(Tx x, Ty y) {                          \
    return name(static_cast<double>(x), static_cast<double>(y));                                   \
  }

// Ours are more exact than the driver's, which the C++ library's templates for integers would call.
#define __HIPSPV_OWN(name)                                                                         \
  template <class T>                                                                               \
  __HIPSPV_DEVICE typename __hipspv::result_if<__is_integral(T), double>::type name(T x);          \
  __HIPSPV_UNARY(name)                                                                             \
  template <class T>                                                                               \
  __HIPSPV_DEVICE typename __hipspv::result_if<__is_integral(T), double>::type name(T x) {         \
    return name(static_cast<double>(x));                                                           \
  }

// Under nvcc's --use_fast_math, these are their intrinsics.
#if defined(__USE_FAST_MATH__) && defined(__HIP_DEVICE_COMPILE__)
#define __HIPSPV_FAST(name, ...) extern "C" __device__ float name(__VA_ARGS__) __asm__("__" #name);
__HIPSPV_FAST(sinf, float)
__HIPSPV_FAST(cosf, float)
__HIPSPV_FAST(tanf, float)
__HIPSPV_FAST(powf, float, float)
#undef __HIPSPV_FAST
#endif

__HIPSPV_UNARY(acos)
__HIPSPV_UNARY(acosh)
__HIPSPV_UNARY(asin)
__HIPSPV_UNARY(asinh)
__HIPSPV_UNARY(atan)
__HIPSPV_UNARY(atanh)
__HIPSPV_UNARY(cbrt)
__HIPSPV_UNARY(ceil)
__HIPSPV_OWN(cos)
__HIPSPV_UNARY(cosh)
__HIPSPV_UNARY(erf)
__HIPSPV_UNARY(erfc)
__HIPSPV_UNARY(exp)
__HIPSPV_UNARY(exp2)
__HIPSPV_UNARY(expm1)
__HIPSPV_UNARY(fabs)
__HIPSPV_UNARY(floor)
__HIPSPV_UNARY(lgamma)
__HIPSPV_UNARY(log)
__HIPSPV_UNARY(log10)
__HIPSPV_UNARY(log1p)
__HIPSPV_UNARY(log2)
__HIPSPV_UNARY(logb)
__HIPSPV_UNARY(nearbyint)
__HIPSPV_UNARY(rint)
__HIPSPV_UNARY(round)
__HIPSPV_OWN(sin)
__HIPSPV_UNARY(sinh)
__HIPSPV_UNARY(sqrt)
__HIPSPV_OWN(tan)
__HIPSPV_OWN(tanh)
__HIPSPV_UNARY(tgamma)
__HIPSPV_UNARY(trunc)
__HIPSPV_BINARY(atan2)
__HIPSPV_BINARY(copysign)
__HIPSPV_BINARY(fdim)
__HIPSPV_BINARY(fmax)
__HIPSPV_BINARY(fmin)
__HIPSPV_BINARY(fmod)
__HIPSPV_BINARY(hypot)
__HIPSPV_BINARY(nextafter)
__HIPSPV_BINARY(pow)
__HIPSPV_BINARY(remainder)
__HIPSPV_TO_INTEGER(ilogb, int)
__HIPSPV_TO_INTEGER(lrint, long)
__HIPSPV_TO_INTEGER(lround, long)
__HIPSPV_TO_INTEGER(llrint, long long)
__HIPSPV_TO_INTEGER(llround, long long)
__HIPSPV_WITH(frexp, int *)
__HIPSPV_WITH(ldexp, int)
__HIPSPV_WITH(scalbn, int)
__HIPSPV_WITH(scalbln, long)
__HIPSPV_STANDARD(modf, float, (float x, float *whole), double, (double, double *), (x, whole))
__HIPSPV_STANDARD(remquo, float, (float x, float y, int *quotient), double, (double, double, int *),
                  (x, y, quotient))
__HIPSPV_STANDARD(fma, float, (float x, float y, float z), double, (double, double, double),
                  (x, y, z))

#undef __HIPSPV_OWN
#undef __HIPSPV_BINARY
#undef __HIPSPV_WITH
#undef __HIPSPV_TO_INTEGER
#undef __HIPSPV_UNARY
#undef __HIPSPV_STANDARD

template <class Tx, class Ty, class Tz>
__HIPSPV_DEVICE __hipspv::if_numbers<__hipspv::if_numbers<double, Tz>, Tx, Ty>
fma(Tx x, Ty y, Tz z) {
  return fma(static_cast<double>(x), static_cast<double>(y), static_cast<double>(z));
}

#ifndef __HIPSPV_CUDA
__HIPSPV_REPLACEABLE __HIPSPV_DEVICE double powi(double x, int n) { return pow(x, n); }
__HIPSPV_REPLACEABLE __HIPSPV_DEVICE float powif(float x, int n) { return float(pow(x, n)); }
#endif
__HIPSPV_REPLACEABLE __HIPSPV_DEVICE float __tanhf(float x) { return tanhf(x); }

// Never defined. A `__host__ __device__` function that only the host calls with `long double` is
// still checked for the device, and the C++ library's overloads of these three are not constexpr.
__device__ long double frexp(long double, int *);
__device__ long double modf(long double, long double *);
__device__ long double remquo(long double, long double, int *);

__HIPSPV_DEVICE float nanf(const char *) { return __builtin_nanf(""); }
__HIPSPV_DEVICE double nan(const char *) { return __builtin_nan(""); }

// isnan, isinf, isfinite, signbit and abs of a floating-point number need nothing here: the C++
// library's are `constexpr`, which makes them device functions too.

namespace std {
using ::fma;
using ::frexp;
using ::modf;
using ::nan;
using ::nanf;
using ::remquo;
#if __cplusplus >= 201703L
__HIPSPV_DEVICE float hypot(float x, float y, float z) { return norm3df(x, y, z); }
__HIPSPV_DEVICE double hypot(double x, double y, double z) { return norm3d(x, y, z); }
#endif
} // namespace std
