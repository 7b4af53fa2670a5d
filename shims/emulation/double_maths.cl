// The mathematical functions of `double`, for devices that have none. Each is a plain series in wide
// numbers, and is within one unit in the last place.

#include "wide.h"

double floor_d(double), fmod_d(double, double);

#define LN_2 ((wide){0x2c5c85fdf473de6a, 0xf278ece600fcbdac, -1, 0})
#define LOG2_E ((wide){0x2e2a8eca5705fc2e, 0xefa1ffb41a474fa2, 0, 0})
#define LN_10 ((wide){0x24d763776aaa2b05, 0xba95b58ae0b4c28a, 1, 0})
#define PI ((wide){0x3243f6a8885a308d, 0x313198a2e0370734, 1, 0})
#define ONE ((wide){1ul << 61, 0, 0, 0})
#define NOT_A_NUMBER as_double(NAN_D)

// Whether the size of `x` is under 2^power.
INLINE bool is_under(double x, int power) { return size_d(x) < (ulong)(1023 + power) << 52; }
INLINE bool is_negative(double x) { return as_long(x) < 0; }
INLINE bool is_whole(double x) { return as_ulong(floor_d(x)) == as_ulong(x); }
INLINE wide size_of(double x) { return wide_of(as_double(size_d(x))); }
INLINE double signed_as(wide size, double x) { return size.negative = is_negative(x), narrowed(size); }
INLINE bool is_spent(wide term, wide total) { return !term.high || term.exponent < total.exponent - 120; }

// Far outside the range of `double`, it is only far outside too.
INLINE wide exponential(wide x) {
  if (x.exponent > 11) return scaled(ONE, x.negative ? -8000 : 8000);
  long power = nearest_whole(times(x, LOG2_E));
  wide rest = minus(x, times(whole(power), LN_2)), term = ONE, total = ONE;
  for (uint k = 1; !is_spent(term, total); k++)
    term = over_whole(times(term, rest), k), total = plus(total, term);
  return scaled(total, (int)power);
}

// x + x^3 / 3 + ..., whose signs alternate if `square` is negative.
INLINE wide odd_series(wide x, wide square) {
  wide total = x;
  for (uint k = 3; !is_spent(x, total); k += 2)
    x = times(x, square), total = plus(total, over_whole(x, k));
  return total;
}

INLINE wide logarithm(wide x) {
  int power = x.exponent + (x.high > 0x2d41ul << 48);
  wide fraction = scaled(x, -power), s = over(minus(fraction, ONE), plus(fraction, ONE));
  return plus(times(whole(power), LN_2), scaled(odd_series(s, times(s, s)), 1));
}

INLINE double power_of(wide logarithm_of_base, double x) {
  return is_nan(x) ? x : narrowed(exponential(times(wide_of(x), logarithm_of_base)));
}
double exp_d(double x) { return power_of(ONE, x); }
double exp2_d(double x) { return power_of(LN_2, x); }
double exp10_d(double x) { return power_of(LN_10, x); }
double expm1_d(double x) {
  return is_nan(x) || is_under(x, -55) ? x : narrowed(minus(exponential(wide_of(x)), ONE));
}

INLINE double logarithm_in(wide unit, wide x) {
  if (!x.high) return with_sign(INFINITY_D, true);
  return x.negative ? NOT_A_NUMBER : narrowed(over(logarithm(x), unit));
}
INLINE bool is_its_own_logarithm(double x) { return is_nan(x) || as_ulong(x) == INFINITY_D; }
double log_d(double x) { return is_its_own_logarithm(x) ? x : logarithm_in(ONE, wide_of(x)); }
double log2_d(double x) { return is_its_own_logarithm(x) ? x : logarithm_in(LN_2, wide_of(x)); }
double log10_d(double x) { return is_its_own_logarithm(x) ? x : logarithm_in(LN_10, wide_of(x)); }
double log1p_d(double x) {
  return is_its_own_logarithm(x) || is_under(x, -55) ? x : logarithm_in(ONE, plus(wide_of(x), ONE));
}

double pow_d(double x, double y) {
  if (!size_d(y) || as_ulong(x) == ONE_D) return as_double(ONE_D);
  if (is_nan(x) || is_nan(y)) return NOT_A_NUMBER;
  bool is_odd = is_whole(y) && is_under(y, 53) && nearest_whole(wide_of(y)) & 1;
  if (!is_finite(x) || !size_d(x))
    return with_sign(!size_d(x) == is_negative(y) ? INFINITY_D : 0, is_negative(x) && is_odd);
  if (is_negative(x) && !is_whole(y)) return NOT_A_NUMBER;
  return with_sign(as_ulong(power_of(logarithm(size_of(x)), y)), is_negative(x) && is_odd);
}

double cbrt_d(double x) {
  if (!is_finite(x) || !size_d(x)) return x;
  return signed_as(exponential(over_whole(logarithm(size_of(x)), 3)), x);
}

double rsqrt_d(double x) {
  if (is_nan(x) || rank_d(x) < 0) return NOT_A_NUMBER;
  if (!is_finite(x) || !size_d(x)) return special(1 / stand_in(x));
  return narrowed(quotient(ONE, root_to(wide_of(x), 70), 70));
}

double hypot_d(double x, double y) {
  if (size_d(x) == INFINITY_D || size_d(y) == INFINITY_D) return as_double(INFINITY_D);
  if (is_nan(x) || is_nan(y)) return NOT_A_NUMBER;
  wide a = size_of(x), b = size_of(y);
  return narrowed(root_to(plus(times(a, a), times(b, b)), 70));
}

INLINE wide hyperbolic(double x, bool is_sine) {
  wide rising = exponential(size_of(x)), falling = over(ONE, rising);
  return falling.negative = is_sine, scaled(plus(rising, falling), -1);
}
double sinh_d(double x) { return is_nan(x) || is_under(x, -30) ? x : signed_as(hyperbolic(x, true), x); }
double cosh_d(double x) { return is_nan(x) ? x : narrowed(hyperbolic(x, false)); }
double tanh_d(double x) {
  if (is_nan(x) || is_under(x, -30)) return x;
  return signed_as(minus(ONE, over(whole(2), plus(exponential(scaled(size_of(x), 1)), ONE))), x);
}

INLINE wide area(wide x, wide addend) { return logarithm(plus(x, root(plus(times(x, x), addend)))); }
double asinh_d(double x) { return !is_finite(x) || is_under(x, -30) ? x : signed_as(area(size_of(x), ONE), x); }
double acosh_d(double x) {
  if (rank_d(x) < (long)ONE_D) return NOT_A_NUMBER;
  return is_finite(x) ? narrowed(area(size_of(x), negated(ONE))) : x;
}
double atanh_d(double x) {
  if (is_under(x, -30)) return x;
  if (!is_under(x, 0)) return size_d(x) == ONE_D ? with_sign(INFINITY_D, is_negative(x)) : NOT_A_NUMBER;
  return signed_as(scaled(logarithm(over(plus(ONE, size_of(x)), minus(ONE, size_of(x)))), -1), x);
}

// Of the point (x, y). It is halved twice, so that the series is short.
INLINE double angle(wide y, wide x) {
  bool is_below = y.negative, is_left = x.negative;
  x.negative = y.negative = 0;
  for (int i = 0; i < 2; i++) x = plus(x, root(plus(times(x, x), times(y, y))));
  wide slope = y.high ? over(y, x) : y;
  wide found = scaled(odd_series(slope, negated(times(slope, slope))), 2);
  return with_sign(size_d(narrowed(is_left ? minus(PI, found) : found)), is_below);
}
INLINE wide far_if_infinite(double x) { return scaled(wide_of(x), is_finite(x) ? 0 : 4000); }
double atan2_d(double y, double x) {
  return is_nan(x) || is_nan(y) ? NOT_A_NUMBER : angle(far_if_infinite(y), far_if_infinite(x));
}
double atan_d(double x) { return atan2_d(x, as_double(ONE_D)); }
INLINE wide other_side(double x) { return root(minus(ONE, times(wide_of(x), wide_of(x)))); }
double asin_d(double x) { return size_d(x) > ONE_D ? NOT_A_NUMBER : angle(wide_of(x), other_side(x)); }
double acos_d(double x) { return size_d(x) > ONE_D ? NOT_A_NUMBER : angle(other_side(x), wide_of(x)); }

// sin(pi * (x + quarters / 2)), for a finite x.
INLINE wide turned_sine(double x, int quarters) {
  wide turns = wide_of(fmod_d(x, as_double(1ul << 62)));
  turns = plus(turns, scaled(whole(quarters), -1));
  long halves = nearest_whole(turns);
  wide term = times(minus(turns, whole(halves)), PI), square = negated(times(term, term)), total = term;
  for (uint k = 2; !is_spent(term, total); k += 2)
    term = over_whole(times(term, square), k * (k + 1)), total = plus(total, term);
  return total.negative = total.high ? total.negative ^ (halves & 1) : !quarters && is_negative(x), total;
}
double sinpi_d(double x) { return is_finite(x) ? narrowed(turned_sine(x, 0)) : NOT_A_NUMBER; }
double cospi_d(double x) { return is_finite(x) ? narrowed(turned_sine(x, 1)) : NOT_A_NUMBER; }

// Of a size: erf by its series, or from 4 on erfc by its continued fraction.
INLINE wide error_function(wide x, bool complement) {
  wide square = times(x, x), term = x, total = x;
  bool is_tail = x.exponent >= 2;
  if (is_tail) {
    for (int k = 48; k; k--) total = plus(x, over(scaled(whole(k), -1), total));
    total = over(ONE, total);
  } else {
    for (uint k = 3; !is_spent(term, total); k += 2)
      term = over_whole(times(term, scaled(square, 1)), k), total = plus(total, term);
    total = scaled(total, 1);
  }
  total = over(times(total, exponential(negated(square))), root(PI));
  return is_tail == complement ? total : minus(ONE, total);
}
double erf_d(double x) { return is_nan(x) ? x : signed_as(error_function(size_of(x), false), x); }
double erfc_d(double x) {
  wide tail = error_function(size_of(x), true);
  return is_nan(x) ? x : narrowed(is_negative(x) ? minus(whole(2), tail) : tail);
}

// The logarithm of the size of gamma(x), by Stirling's series from 256 on, and by reflection.
INLINE wide log_gamma(double x) {
  wide z = is_negative(x) ? minus(ONE, wide_of(x)) : wide_of(x), product = ONE;
  for (; z.exponent < 8; z = plus(z, ONE)) product = times(product, z);
  wide r = over(ONE, z), s = times(r, r);
  wide series = minus(over_whole(ONE, 1680), times(s, minus(over_whole(ONE, 1188), over_whole(times(s, whole(691)), 360360))));
  series = minus(over_whole(ONE, 360), times(s, minus(over_whole(ONE, 1260), times(s, series))));
  series = times(r, minus(over_whole(ONE, 12), times(s, series)));
  wide factor = over(root(over(scaled(PI, 1), z)), product);
  if (is_negative(x)) factor = over(times(factor, turned_sine(x, 0)), PI), factor.negative = 0;
  wide total = plus(plus(times(z, minus(logarithm(z), ONE)), logarithm(factor)), series);
  return is_negative(x) ? negated(total) : total;
}
INLINE bool is_pole(double x) { return rank_d(x) <= 0 && is_whole(x); }
double lgamma_d(double x) {
  if (is_nan(x)) return x;
  if (!is_finite(x) || is_pole(x)) return as_double(INFINITY_D);
  return as_ulong(x) == ONE_D || as_ulong(x) == 1ul << 62 ? as_double(0ul) : narrowed(log_gamma(x));
}
double tgamma_d(double x) {
  if (is_nan(x) || is_pole(x)) return size_d(x) ? NOT_A_NUMBER : with_sign(INFINITY_D, is_negative(x));
  if (!is_finite(x)) return x;
  bool flips = is_negative(x) && nearest_whole(wide_of(floor_d(x))) & 1;
  return with_sign(size_d(narrowed(exponential(log_gamma(x)))), flips);
}
