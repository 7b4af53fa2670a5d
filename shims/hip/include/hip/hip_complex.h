// Complex numbers as pairs, for both sides and for C.
#pragma once

#include <hip/hip_runtime.h>

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

#define __HIPSPV_COMPLEX(C, T, f)                                                                  \
  __HIPSPV_BOTH C make_##C(T real, T imaginary) { return make_##T##2(real, imaginary); }           \
  __HIPSPV_BOTH T hipCreal##f(C a) { return a.x; }                                                 \
  __HIPSPV_BOTH T hipCimag##f(C a) { return a.y; }                                                 \
  __HIPSPV_BOTH T hipCabs##f(C a) { return hypot##f(a.x, a.y); }                                   \
  __HIPSPV_BOTH T hipCsqabs##f(C a) { return a.x * a.x + a.y * a.y; }                              \
  __HIPSPV_BOTH C hipConj##f(C a) { return make_##C(a.x, -a.y); }                                  \
  __HIPSPV_BOTH C hipCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); }                  \
  __HIPSPV_BOTH C hipCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); }                  \
  __HIPSPV_BOTH C hipCmul##f(C a, C b) {                                                           \
    return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                                 \
  }                                                                                                \
  __HIPSPV_BOTH C hipCfma##f(C a, C b, C c) {                                                      \
    return make_##C(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);                     \
  }                                                                                                \
  /* Scaled first, so that the squares neither overflow nor vanish. */                             \
  __HIPSPV_BOTH C hipCdiv##f(C a, C b) {                                                           \
    T scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                                   \
    C divisor = make_##C(b.x * scale, b.y * scale);                                                \
    C product = hipCmul##f(make_##C(a.x * scale, a.y * scale), hipConj##f(divisor));               \
    scale = 1 / hipCsqabs##f(divisor);                                                             \
    return make_##C(product.x * scale, product.y * scale);                                         \
  }
__HIPSPV_COMPLEX(hipFloatComplex, float, f)
__HIPSPV_COMPLEX(hipDoubleComplex, double, )
#undef __HIPSPV_COMPLEX

__HIPSPV_BOTH hipComplex make_hipComplex(float real, float imaginary) {
  return make_hipFloatComplex(real, imaginary);
}
__HIPSPV_BOTH hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex a) {
  return make_hipFloatComplex((float)a.x, (float)a.y);
}
__HIPSPV_BOTH hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex a) {
  return make_hipDoubleComplex(a.x, a.y);
}
