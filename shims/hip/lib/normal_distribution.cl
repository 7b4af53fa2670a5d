// The inverse error functions and the normal distribution, which OpenCL lacks.
//
// The single-precision forms round the double-precision result.

#include "library.h"

// The part of sqrt(1/2) that M_SQRT1_2 leaves out.
#define SQRT1_2_TAIL -4.833646656726457e-17

// Winitzki's approximation of erfinv(x), from log(1 - x * x). It is good to about three digits.
static double first_guess(double logarithm) {
  const double a = 0.147;
  double middle = M_2_PI / a + logarithm / 2, rest = -logarithm / a;
  double root = sqrt(middle * middle + rest);
  return sqrt(middle > 0 ? rest / (root + middle) : root - middle);
}

// erfinv(x) for x in [0, 0.5], by Halley's method, which triples the digits at each step.
static double central_inverse(double x) {
  double y = first_guess(log1p(-x * x));
  for (int i = 0; i < 3; i++) {
    double step = (erf(y) - x) / (M_2_SQRTPI * exp(-y * y));
    y -= step / (1 + y * step);
  }
  return y;
}

// erfcinv(q) for q in [0, 0.5]. Newton's method on log(erfc(y)) converges in the far tail too.
static double tail_inverse(double q) {
  if (q == 0) return INFINITY;
  double y = first_guess(log(q * (2 - q)));
  for (int i = 0; i < 4; i++) {
    double reached = erfc(y);
    if (reached == 0) break;
    y += log1p((reached - q) / q) * (reached / exp(-y * y)) / M_2_SQRTPI;
  }
  return y;
}

static double inverse_erf(double x) {
  double size = fabs(x);
  if (!(size <= 1)) return NAN;
  return copysign(size <= 0.5 ? central_inverse(size) : tail_inverse(1 - size), x);
}

static double inverse_erfc(double q) {
  if (!(q >= 0 && q <= 2)) return NAN;
  return q < 0.5 ? tail_inverse(q) : inverse_erf(1 - q);
}

// erfc magnifies the rounding error of its argument, so the first-order term is taken back out.
static double distribution(double x) {
  if (fabs(x) > 40) return x > 0;
  double y = -x * M_SQRT1_2;
  double lost = fma(-x, M_SQRT1_2, -y) - x * SQRT1_2_TAIL;
  return (erfc(y) - lost * M_2_SQRTPI * exp(-y * y)) / 2;
}

THROUGH_DOUBLE(erfinv, inverse_erf(x))
THROUGH_DOUBLE(erfcinv, inverse_erfc(x))
THROUGH_DOUBLE(normcdf, distribution(x))
THROUGH_DOUBLE(normcdfinv, 0 - M_SQRT2 * inverse_erfc(2 * x))
