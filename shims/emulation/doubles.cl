// The arithmetic of `double`, correctly rounded, for devices that have none.

#include "wide.h"

double add_d(double a, double b) {
  if (!is_finite(a) || !is_finite(b)) return special(stand_in(a) + stand_in(b));
  return to_d(sum(of_d(a), of_d(b)), TO_NEAREST);
}
double negate_d(double x) { return as_double(as_ulong(x) ^ SIGN_D); }
double subtract_d(double a, double b) { return add_d(a, negate_d(b)); }

double multiply_d(double a, double b) {
  if (!is_finite(a) || !is_finite(b)) return special(stand_in(a) * stand_in(b));
  number x = leading_at(of_d(a), 63), y = leading_at(of_d(b), 63);
  ulong digits = mul_hi(x.digits, y.digits) | (x.digits * y.digits != 0);
  return to_d((number){digits, x.exponent + y.exponent + 64, x.negative ^ y.negative}, TO_NEAREST);
}

double fma_d(double a, double b, double c) {
  if (!is_finite(a) || !is_finite(b) || !is_finite(c))
    return special(stand_in(a) * stand_in(b) + stand_in(c));
  return narrowed(plus(times(wide_of(a), wide_of(b)), wide_of(c)));
}

double divide_d(double a, double b) {
  if (!is_finite(a) || !is_finite(b) || !size_d(b)) return special(stand_in(a) / stand_in(b));
  return narrowed(quotient(wide_of(a), wide_of(b), 56));
}

double sqrt_d(double x) {
  if (rank_d(x) < 0) return as_double(NAN_D);
  return !is_finite(x) || !size_d(x) ? x : narrowed(root_to(wide_of(x), 55));
}

// Compares with zero as `a` does with `b`.
float compare_d(double a, double b) {
  if (is_nan(a) || is_nan(b)) return as_float(0x7fc00000);
  return rank_d(a) < rank_d(b) ? -1.f : rank_d(a) > rank_d(b) ? 1.f : 0.f;
}

// Of the same sign and class.
float classify_d(double x) { return size_d(x) >> 52 ? stand_in(x) : stand_in(with_sign(0, as_long(x) < 0)); }

double fabs_d(double x) { return as_double(size_d(x)); }
double copysign_d(double x, double y) { return with_sign(size_d(x), as_long(y) < 0); }
double fmin_d(double a, double b) { return is_nan(a) || (!is_nan(b) && rank_d(b) < rank_d(a)) ? b : a; }
double fmax_d(double a, double b) { return is_nan(a) || (!is_nan(b) && rank_d(b) > rank_d(a)) ? b : a; }
double fdim_d(double a, double b) { return compare_d(a, b) <= 0 ? as_double(0ul) : subtract_d(a, b); }

INLINE double to_whole(double x, int mode) {
  number n = of_d(x);
  if (n.exponent >= 0) return x;
  return to_d((number){rounded(n.digits, -n.exponent, n.negative, mode), 0, n.negative}, TO_ZERO);
}
double rint_d(double x) { return to_whole(x, TO_NEAREST); }
double trunc_d(double x) { return to_whole(x, TO_ZERO); }
double ceil_d(double x) { return to_whole(x, UP); }
double floor_d(double x) { return to_whole(x, DOWN); }
double round_d(double x) { return to_whole(x, HALF_AWAY); }

double from_float_d(float x) {
  return (as_uint(x) & ~SIGN_F) >= INFINITY_F ? special(x) : to_d(of_f(x), TO_ZERO);
}
float to_float_d(double x, int mode) { return is_finite(x) ? to_f(of_d(x), mode) : stand_in(x); }

double from_integer_d(ulong n, int is_signed, int mode) {
  bool negative = is_signed && (long)n < 0;
  return to_d((number){negative ? -n : n, 0, negative}, mode);
}

// Saturates.
ulong to_integer_d(double x, int is_signed, int bits, int mode) {
  number n = of_d(x);
  ulong most = ~0ul >> (64 - bits + is_signed), limit = !n.negative ? most : is_signed ? most + 1 : 0;
  ulong size = n.exponent < 0    ? rounded(n.digits, -n.exponent, n.negative, mode)
               : n.exponent < 12 ? n.digits << n.exponent
                                 : limit;
  size = is_nan(x) ? 0 : size < limit ? size : limit;
  return n.negative ? -size : size;
}

double ldexp_d(double x, int power) {
  number n = of_d(x);
  n.exponent += power < -4000 ? -4000 : power > 4000 ? 4000 : power;
  return is_finite(x) ? to_d(n, TO_NEAREST) : x;
}

// A function that ends in _second gives what OpenCL's own stores through a pointer.
int frexp_second_d(double x) { return is_finite(x) && size_d(x) ? wide_of(x).exponent + 1 : 0; }
double frexp_d(double x) { return ldexp_d(x, -frexp_second_d(x)); }
int ilogb_d(double x) { return !is_finite(x) ? INT_MAX : size_d(x) ? wide_of(x).exponent : INT_MIN; }
double logb_d(double x) {
  if (!is_finite(x)) return fabs_d(x);
  return size_d(x) ? from_integer_d(ilogb_d(x), 1, TO_ZERO) : with_sign(INFINITY_D, true);
}

double nextafter_d(double x, double y) {
  if (is_nan(x) || is_nan(y)) return as_double(NAN_D);
  if (rank_d(x) == rank_d(y)) return y;
  if (!size_d(x)) return with_sign(1, as_long(y) < 0);
  return as_double(as_ulong(x) + ((rank_d(x) < rank_d(y)) == (as_long(x) >= 0) ? 1 : -1));
}

typedef struct {
  double rest;
  uint count;
} division;

INLINE division divided(double a, double b, bool to_nearest) {
  if (!is_finite(a) || is_nan(b) || !size_d(b)) return (division){as_double(NAN_D), 0};
  number x = leading_at(of_d(a), 60), y = leading_at(of_d(b), 60);
  if (!is_finite(b) || x.exponent < y.exponent - 1) return (division){a, 0};
  uint count = 0;
  for (; x.exponent >= y.exponent; x.exponent--) {
    bool fits = x.digits >= y.digits;
    count = 2 * count + fits, x.digits = 2 * (x.digits - (fits ? y.digits : 0));
  }
  if (to_nearest && x.digits + (count & 1) > y.digits)
    count++, x.digits = 2 * y.digits - x.digits, x.negative ^= 1;
  return (division){to_d(x, TO_ZERO), count};
}
double fmod_d(double a, double b) { return divided(a, b, false).rest; }
double remainder_d(double a, double b) { return divided(a, b, true).rest; }
double remquo_d(double a, double b) { return remainder_d(a, b); }
int remquo_second_d(double a, double b) {
  int count = divided(a, b, true).count & 127;
  return (as_long(a) ^ as_long(b)) < 0 ? -count : count;
}
