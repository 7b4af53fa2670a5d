// The functions that Clang calls to multiply and divide `_Complex` numbers. As C requires, an
// infinite operand stays infinite even where the plain formula gives only NaNs.
#pragma once

#include "math.h"

namespace __hipspv {

template <class T> struct complex_parts {
  T real, imaginary;

  __device__ __HIPSPV_INLINE bool is_lost() const {
    return __builtin_isnan(real) && __builtin_isnan(imaginary);
  }
  __device__ __HIPSPV_INLINE bool is_infinite() const {
    return __builtin_isinf(real) || __builtin_isinf(imaginary);
  }
  __device__ __HIPSPV_INLINE bool is_finite() const {
    return __builtin_isfinite(real) && __builtin_isfinite(imaginary);
  }
  __device__ __HIPSPV_INLINE complex_parts times(complex_parts b) const {
    return {real * b.real - imaginary * b.imaginary, real * b.imaginary + imaginary * b.real};
  }
  __device__ __HIPSPV_INLINE complex_parts scaled(T x) const { return {real * x, imaginary * x}; }

  // A finite number that points the same way, taking a NaN for zero.
  __device__ __HIPSPV_INLINE complex_parts direction() const {
    return {tame(real), tame(imaginary)};
  }
  __device__ __HIPSPV_INLINE T tame(T part) const {
    if (!is_infinite() && !__builtin_isnan(part)) return part;
    return ::copysign(T(__builtin_isinf(part) ? 1 : 0), part);
  }
};

template <class T>
__HIPSPV_DEVICE complex_parts<T> complex_product(complex_parts<T> a, complex_parts<T> b) {
  complex_parts<T> product = a.times(b);
  if (!product.is_lost() || !(a.is_infinite() || b.is_infinite())) return product;
  return a.direction().times(b.direction()).scaled(T(__builtin_inff()));
}

template <class T>
__HIPSPV_DEVICE complex_parts<T> complex_quotient(complex_parts<T> a, complex_parts<T> b) {
  // Scaled by a power of two, so that the squares neither overflow nor vanish.
  T larger = ::fmax(::fabs(b.real), ::fabs(b.imaginary));
  int scale = larger > 0 && __builtin_isfinite(larger) ? -::ilogb(larger) : 0;
  complex_parts<T> conjugate = {::scalbn(b.real, scale), ::scalbn(-b.imaginary, scale)};
  T norm = conjugate.real * conjugate.real + conjugate.imaginary * conjugate.imaginary;
  complex_parts<T> top = a.times(conjugate);
  complex_parts<T> quotient = {::scalbn(top.real / norm, scale),
                               ::scalbn(top.imaginary / norm, scale)};
  if (!quotient.is_lost()) return quotient;
  if (norm == 0) return a.scaled(::copysign(T(__builtin_inff()), b.real));
  top = a.direction().times(conjugate.direction());
  if (a.is_infinite() && b.is_finite()) return top.scaled(T(__builtin_inff()));
  return b.is_infinite() && a.is_finite() ? top.scaled(0) : quotient;
}

} // namespace __hipspv

#define __HIPSPV_COMPLEX(name, T, operation)                                                       \
  __extension__ extern "C" __device__ __HIPSPV_INLINE __complex__ T name(T a, T b, T c, T d) {     \
    __hipspv::complex_parts<T> result = __hipspv::operation<T>({a, b}, {c, d});                    \
    return __builtin_complex(result.real, result.imaginary);                                       \
  }
__HIPSPV_COMPLEX(__mulsc3, float, complex_product)
__HIPSPV_COMPLEX(__muldc3, double, complex_product)
__HIPSPV_COMPLEX(__divsc3, float, complex_quotient)
__HIPSPV_COMPLEX(__divdc3, double, complex_quotient)
#undef __HIPSPV_COMPLEX
