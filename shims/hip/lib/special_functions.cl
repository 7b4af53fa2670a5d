// Bessel functions and erfcx, which OpenCL lacks.
//
// Small arguments take power series, summed in pairs of doubles so that cancellation costs nothing,
// even at a function's zeros. The single-precision forms round the double-precision result.

#include "exponents.h"
#include "pairs.h"

void own_sincos(double, double *, double *) __asm__("sincos");

#define TWO_OVER_PI ((pair)(0x1.45f306dc9c883p-1, -0x1.6b01ec5417056p-55))
#define TWO_OVER_ROOT_PI ((pair)(0x1.20dd750429b6dp+0, 0x1.1ae3a914fed80p-56))
#define LOG_TWO ((pair)(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56))
#define EULER ((pair)(0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58))

#define NEGLIGIBLE 0x1p-110
// From here Hankel's expansions reach full precision before they diverge.
#define LARGE 20

// log(x / 2), by the series for atanh.
static pair log_of_half(double x) {
  int exponent = exponent_of(x);
  double fraction = scaled(x, -exponent);
  pair power = over(single(fraction - 1), exact_sum(fraction, 1)), square = times(power, power);
  pair sum = 0;
  for (int k = 1; power.x > NEGLIGIBLE; k += 2, power = times(power, square))
    sum = plus(sum, over(power, single(k)));
  return plus(2 * sum, times(LOG_TWO, single(exponent - 1)));
}

enum kind { FIRST, SECOND, MODIFIED };

// J, Y or I, of order 0 or 1.
static double bessel_series(enum kind kind, int order, double x) {
  pair factor = exact_product(x, kind == MODIFIED ? x / 4 : -x / 4);
  pair term = single(order ? x / 2 : 1), sum = 0;
  // Y weighs term k by log(x / 2) less the mean of digamma at k + 1 and at k + 1 + order.
  pair weight = single(1);
  if (kind == SECOND) weight = plus(plus(log_of_half(x), EULER), single(-0.5 * order));
  for (int k = 1; k == 1 || fabs(term.x) > NEGLIGIBLE; k++) {
    sum = plus(sum, times(term, weight));
    pair divisor = single(k * (k + order));
    term = over(times(term, factor), divisor);
    if (kind == SECOND) weight = plus(weight, over(single(-k - 0.5 * order), divisor));
  }
  if (kind != SECOND) return sum.x;
  if (order && x < 0x1p-900) return -M_2_PI / x;
  return times(order ? plus(sum, over(single(-1), single(x))) : sum, TWO_OVER_PI).x;
}

static double bessel_expansion(enum kind kind, int order, double x) {
  double even = 0, odd = 0;
  for (int k = 2 * LARGE; k > 0; k--) {
    double ratio = (4 * order - (2 * k - 1) * (2 * k - 1)) / (8. * k) / x;
    // Horner's rule: in the ratios negated for I, and times the imaginary unit for the others.
    double next = kind == MODIFIED ? -ratio * even : -ratio * odd;
    odd = ratio * even, even = 1 + next;
  }
  if (kind == MODIFIED) {
    double root = exp(x / 2);
    return root * (even / sqrt(2 * M_PI * x)) * root;
  }
  // The cosine and sine of the phase, x - (2 * order + 1) * pi / 4, times sqrt(2).
  double sine_of_x, cosine_of_x;
  own_sincos(x, &sine_of_x, &cosine_of_x);
  double sum = sine_of_x + cosine_of_x, difference = sine_of_x - cosine_of_x;
  double cosine = order ? difference : sum, sine = order ? -sum : difference;
  double wave = kind == FIRST ? even * cosine - odd * sine : even * sine + odd * cosine;
  return wave * (M_2_SQRTPI / 2) / sqrt(x);
}

SHARED static double bessel(enum kind kind, int order, double x) {
  if (x != x || (kind == SECOND && x < 0)) return NAN;
  if (kind == SECOND && x == 0) return -INFINITY;
  double size = fabs(x), value;
  if (size < LARGE) value = bessel_series(kind, order, size);
  else if (kind == MODIFIED && size > 1000) value = INFINITY;
  else value = size == INFINITY ? 0 : bessel_expansion(kind, order, size);
  return order && as_long(x) < 0 ? -value : value;
}

// The recurrence between orders is stable upwards for Y, and for J up to order x. Beyond that J
// takes its ratios from the recurrence downwards, started far enough out to have settled.
SHARED static double bessel_of_order(enum kind kind, int order, double x) {
  if (order < 0 || x != x) return NAN;
  double size = kind == FIRST ? fabs(x) : x;
  int reached = kind == FIRST && size < order ? (int)size : order;
  double value = 0, before = 0;
  for (long k = 0; k <= reached && !isinf(value); k++) {
    double next = k < 2 ? bessel(kind, k, size) : FMA(2 * (k - 1) / size, value, -before);
    before = value, value = next;
  }
  double ratio = 0;
  if (reached < order)
    for (long k = order + 20L + (long)sqrt(40. * order); k > reached; k--) {
      ratio = size / FMA(-size, ratio, 2. * k);
      if (k <= order) value *= ratio;
    }
  return kind == FIRST && order % 2 && as_long(x) < 0 ? -value : value;
}

// exp(x * x) * erfc(x)
SHARED static double scaled_erfc(double x) {
  pair square = exact_product(x, x);
  if (fabs(x) < 4) {
    pair even = single(1), odd = times(TWO_OVER_ROOT_PI, single(-x)), sum = 0;
    for (int k = 1; even.x > 0x1p-70; k++) {
      sum = plus(sum, plus(even, odd));
      even = over(times(even, square), single(k)), odd = over(times(odd, square), single(k + 0.5));
    }
    return sum.x;
  }
  if (x < -27) return INFINITY;
  // Laplace's continued fraction, and erfc(-x) = 2 - erfc(x).
  double rest = fabs(x);
  for (int k = 30; k > 0; k--) rest = fabs(x) + 0.5 * k / rest;
  double value = M_2_SQRTPI / 2 / rest;
  return x > 0 ? value : 2 * exp(square.x) * (1 + square.y) - value;
}

THROUGH_DOUBLE(j0, bessel(FIRST, 0, x))
THROUGH_DOUBLE(j1, bessel(FIRST, 1, x))
THROUGH_DOUBLE(y0, bessel(SECOND, 0, x))
THROUGH_DOUBLE(y1, bessel(SECOND, 1, x))
THROUGH_DOUBLE(cyl_bessel_i0, bessel(MODIFIED, 0, x))
THROUGH_DOUBLE(cyl_bessel_i1, bessel(MODIFIED, 1, x))
THROUGH_DOUBLE(erfcx, scaled_erfc(x))

EXPORT(double, jn, (int order, double x)) { return bessel_of_order(FIRST, order, x); }
EXPORT(float, jnf, (int order, float x)) { return (float)bessel_of_order(FIRST, order, x); }
EXPORT(double, yn, (int order, double x)) { return bessel_of_order(SECOND, order, x); }
EXPORT(float, ynf, (int order, float x)) { return (float)bessel_of_order(SECOND, order, x); }
