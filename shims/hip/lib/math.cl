// C's <math.h> and CUDA's additions to it, under their C names.
//
// Those that return a second result get a private variable for it, as the operations need.

#include "exponents.h"

// `result` is an expression of `x` (and `y`, `z`, `w`) that suits both precisions.
#define UNARY(name, result)                                                                        \
  EXPORT(float, name##f, (float x)) { return result; }                                             \
  EXPORT(double, name, (double x)) { return result; }
#define BINARY(name, result)                                                                       \
  EXPORT(float, name##f, (float x, float y)) { return result; }                                    \
  EXPORT(double, name, (double x, double y)) { return result; }
#define TERNARY(name, result)                                                                      \
  EXPORT(float, name##f, (float x, float y, float z)) { return result; }                           \
  EXPORT(double, name, (double x, double y, double z)) { return result; }
#define QUATERNARY(name, result)                                                                   \
  EXPORT(float, name##f, (float x, float y, float z, float w)) { return result; }                  \
  EXPORT(double, name, (double x, double y, double z, double w)) { return result; }

UNARY(ceil, ceil(x))
UNARY(fabs, fabs(x))
UNARY(floor, floor(x))
UNARY(nearbyint, rint(x))
UNARY(rint, rint(x))
UNARY(round, round(x))
UNARY(sqrt, sqrt(x))
UNARY(trunc, trunc(x))
BINARY(copysign, copysign(x, y))
TERNARY(fma, fma(x, y, z))

UNARY(acos, acos(x))
UNARY(acosh, acosh(x))
UNARY(asin, asin(x))
UNARY(asinh, asinh(x))
UNARY(atan, atan(x))
UNARY(atanh, atanh(x))
UNARY(cbrt, cbrt(x))
UNARY(erfc, erfc(x))
UNARY(exp, exp(x))
UNARY(exp10, exp10(x))
UNARY(exp2, exp2(x))
UNARY(expm1, expm1(x))
UNARY(lgamma, lgamma(x))
UNARY(log, log(x))
UNARY(log10, log10(x))
UNARY(log1p, log1p(x))
UNARY(log2, log2(x))
UNARY(logb, logb(x))
UNARY(rsqrt, rsqrt(x))
UNARY(sinh, sinh(x))
UNARY(tgamma, tgamma(x))
BINARY(atan2, atan2(x, y))
BINARY(fdim, fdim(x, y))
BINARY(fmax, fmax(x, y))
BINARY(fmin, fmin(x, y))
BINARY(fmod, fmod(x, y))
BINARY(hypot, hypot(x, y))
BINARY(nextafter, nextafter(x, y))
BINARY(pow, pow(x, y))

// On some processors, Intel's own are past CUDA's bounds in these ranges.
EXPORT(float, erff, (float x)) { return fabs(x) > 3.5f ? copysign(1 - erfc(fabs(x)), x) : erf(x); }
EXPORT(double, erf, (double x)) { return erf(x); }
EXPORT(float, coshf, (float x)) { return cosh(x); }
EXPORT(double, cosh, (double x)) {
  if (!(fabs(x) > 2 && fabs(x) < 700)) return cosh(x);
  double larger = exp(fabs(x)) / 2;
  return larger + 0.25 / larger;
}
BINARY(remainder, remainder(x, y))

// trigonometry.cl has the `double` forms.
EXPORT(float, cosf, (float x)) { return cos(x); }
EXPORT(float, sinf, (float x)) { return sin(x); }
EXPORT(float, tanf, (float x)) { return tan(x); }
EXPORT(void, sincosf, (float x, float *sine, float *cosine)) { *sine = sin(x), *cosine = cos(x); }

// In `double`, because CUDA allows the `float` forms only one unit in the last place.
UNARY(cospi, cospi((double)x))
UNARY(sinpi, sinpi((double)x))

// One Newton step, with exact products, takes out the errors of the hypots and the division.
#define RECIPROCAL_NORM(T)                                                                         \
  OVERLOAD static T less_square(T sum, T x, T scale) {                                             \
    T product = x * scale, lost = fma(x, scale, -product);                                         \
    return fma(-2 * product, lost, fma(-product, product, sum));                                   \
  }                                                                                                \
  OVERLOAD static T reciprocal_norm(T norm, T x, T y, T z, T w) {                                  \
    T r = 1 / norm;                                                                                \
    T error = less_square(less_square(less_square(less_square((T)1, x, r), y, r), z, r), w, r);    \
    return r > 0 && r < INFINITY ? fma(r, error / 2, r) : r;                                       \
  }
RECIPROCAL_NORM(float)
RECIPROCAL_NORM(double)

UNARY(rcbrt, 1 / cbrt(x))
BINARY(rhypot, reciprocal_norm(hypot(x, y), x, y, 0, 0))
TERNARY(norm3d, hypot(hypot(x, y), z))
TERNARY(rnorm3d, reciprocal_norm(hypot(hypot(x, y), z), x, y, z, 0))
QUATERNARY(norm4d, hypot(hypot(x, y), hypot(z, w)))
QUATERNARY(rnorm4d, reciprocal_norm(hypot(hypot(x, y), hypot(z, w)), x, y, z, w))

// Not a saturating conversion: LLVM 22's back end takes its operand for unsigned.
static int saturate(long x) { return x < INT_MIN ? INT_MIN : x > INT_MAX ? INT_MAX : x; }

#define OTHERS(T, f)                                                                               \
  OVERLOAD static long to_long(T x) { return x != x ? LONG_MIN : to_long_sat(x); }                 \
  EXPORT(int, ilogb##f, (T x)) {                                                                   \
    return x == 0 || x != x ? INT_MIN : __builtin_isinf(x) ? INT_MAX : exponent_of(x);             \
  }                                                                                                \
  EXPORT(long, lrint##f, (T x)) { return to_long(rint(x)); }                                       \
  EXPORT(long, llrint##f, (T x)) { return to_long(rint(x)); }                                      \
  EXPORT(long, lround##f, (T x)) { return to_long(round(x)); }                                     \
  EXPORT(long, llround##f, (T x)) { return to_long(round(x)); }                                    \
  EXPORT(T, ldexp##f, (T x, int exponent)) { return scaled(x, exponent); }                         \
  EXPORT(T, scalbn##f, (T x, int exponent)) { return scaled(x, exponent); }                        \
  EXPORT(T, scalbln##f, (T x, long exponent)) { return scaled(x, saturate(exponent)); }            \
  EXPORT(T, frexp##f, (T x, int *exponent)) {                                                      \
    int second;                                                                                    \
    T fraction = frexp(x, &second);                                                                \
    *exponent = second;                                                                            \
    return fraction;                                                                               \
  }                                                                                                \
  EXPORT(T, modf##f, (T x, T *whole)) {                                                            \
    *whole = __builtin_elementwise_trunc(x);                                                       \
    return __builtin_elementwise_copysign(__builtin_isinf(x) ? 0 : x - *whole, x);                 \
  }                                                                                                \
  EXPORT(T, remquo##f, (T x, T y, int *quotient)) {                                                \
    int second;                                                                                    \
    T rest = remquo(x, y, &second);                                                                \
    *quotient = second;                                                                            \
    return rest;                                                                                   \
  }                                                                                                \
  EXPORT(void, sincospi##f, (T x, T *sine, T *cosine)) {                                           \
    *sine = exported_sinpi##f(x), *cosine = exported_cospi##f(x);                                  \
  }                                                                                                \
  /* Scaled by a power of two, so that the squares neither overflow nor vanish. */                 \
  EXPORT(T, __hipspv_norm##f, (int count, const T *parts, bool reciprocal)) {                      \
    T largest = 0, sum = 0;                                                                        \
    for (int i = 0; i < count; i++) largest = fmax(largest, fabs(parts[i]));                       \
    if (largest == INFINITY) return reciprocal ? 0 : largest;                                      \
    int scale = largest > 0 ? exponent_of(largest) : 0;                                            \
    for (int i = 0; i < count; i++) {                                                              \
      T part = scaled(parts[i], -scale);                                                           \
      sum = fma(part, part, sum);                                                                  \
    }                                                                                              \
    return reciprocal ? scaled(rsqrt(sum), -scale) : scaled(sqrt(sum), scale);                     \
  }

OTHERS(float, f)
OTHERS(double, )
