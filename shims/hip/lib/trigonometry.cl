// The circular functions in double precision, and tanh. OpenCL allows its own 4 or 5 units in the
// last place, which is more than CUDA does, and drivers use the allowance.

#include "pairs.h"

#define HALF_PI ((pair)(0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54))
#define HALF_PI_TAIL -0x1.f1976b7ed8fbcp-110

// The bits of 2 / pi, from 64 places before the point.
static constant ulong two_over_pi[] = {
    0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
    0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
    0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
    0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};

static ulong bits_from(uint place) {
  return two_over_pi[place / 64] << place % 64 | two_over_pi[place / 64 + 1] >> 1 >> (~place & 63);
}

// In `xy`, an angle of at most about pi / 4. The last bits of `z` count the quarter turns that were
// taken off it. A struct would be returned through memory.
typedef double4 reduced;

// Payne and Hanek's method: multiplies by only those bits of 2 / pi that matter modulo 4.
// Inlined, this rare path would triple the time of the common one.
SHARED static reduced reduce_large(double size) {
  ulong digits = (as_ulong(size) & 0xfffffffffffff) | 1ul << 52;
  uint place = (as_ulong(size) >> 52) - 1075 + 62;
  ulong second = bits_from(place + 64), carried = mulhi(digits, bits_from(place + 128));
  ulong low = digits * second + carried;
  ulong high = digits * bits_from(place) + mulhi(digits, second) + (low < carried);
  long fraction = high << 2;
  pair turns = exact_sum(fraction & -2048, fraction & 2047);
  turns = plus(turns, exact_sum((low >> 11) * 0x1p-51, (low & 2047) * 0x1p-62));
  return (reduced)(times(turns * 0x1p-64, HALF_PI), as_double((high + (1ul << 61)) >> 62), 0);
}

// Of a `size` that is not negative. Infinity and NaN give NaN.
INLINE static reduced reduce(double size) {
  // The sum's last bits are the nearest whole number's.
  double shifted = FMA(size, M_2_PI, 0x1.8p52), count = shifted - 0x1.8p52;
  pair second = exact_product(count, HALF_PI.y);
  pair rest = exact_sum(FMA(-count, HALF_PI.x, size), -second.x);
  rest.y = FMA(-count, HALF_PI_TAIL, rest.y - second.y);
  return size >= 0x1p30 && size < INFINITY ? reduce_large(size) : (reduced)(rest, shifted, 0);
}

// Taylor's series, for a reduced angle. The parts of a result are not normalized.
static pair sine_series(pair a) {
  double z = a.x * a.x, sum = FMA(z, 1 / 355687428096000., -1 / 1307674368000.);
  sum = FMA(z, FMA(z, FMA(z, sum, 1 / 6227020800.), -1 / 39916800.), 1 / 362880.);
  sum = FMA(z, FMA(z, FMA(z, sum, -1 / 5040.), 1 / 120.), -1 / 6.);
  return (pair)(a.x, FMA(a.x * z, sum, FMA(a.y * z, -0.5, a.y)));
}
static pair cosine_series(pair a) {
  double z = a.x * a.x, sum = FMA(z, 1 / 20922789888000., -1 / 87178291200.);
  sum = FMA(z, FMA(z, FMA(z, sum, 1 / 479001600.), -1 / 3628800.), 1 / 40320.);
  sum = FMA(z, FMA(z, sum, -1 / 720.), 1 / 24.);
  double high = FMA(a.x, -0.5 * a.x, 1.), lost = FMA(a.x, -0.5 * a.x, 1 - high);
  return (pair)(high, FMA(z * z, sum, FMA(-a.x, a.y, lost)));
}

static double negated_if(bool condition, double x) {
  return as_double(as_ulong(x) ^ (ulong)condition << 63);
}
static bool is_negative(double x) { return as_long(x) < 0; }

static double sine_of(pair rest, ulong quarters) {
  pair sine = sine_series(rest), cosine = cosine_series(rest);
  return negated_if(quarters & 2, quarters & 1 ? cosine.x + cosine.y : sine.x + sine.y);
}

INLINE static double2 sine_and_cosine(double x) {
  reduced angle = reduce(__builtin_fabs(x));
  return (double2)(negated_if(is_negative(x), sine_of(angle.xy, as_ulong(angle.z))),
                   sine_of(angle.xy, as_ulong(angle.z) + 1));
}

EXPORT(double, sin, (double x)) { return sine_and_cosine(x).x; }
EXPORT(double, cos, (double x)) { return sine_and_cosine(x).y; }
EXPORT(void, sincos, (double x, double *sine, double *cosine)) {
  double2 both = sine_and_cosine(x);
  *sine = both.x, *cosine = both.y;
}

EXPORT(double, tan, (double x)) {
  reduced angle = reduce(__builtin_fabs(x));
  pair sine = sine_series(angle.xy), cosine = cosine_series(angle.xy);
  sine = normalized(sine.x, sine.y), cosine = normalized(cosine.x, cosine.y);
  bool is_odd = as_ulong(angle.z) & 1;
  return negated_if(is_negative(x), over(is_odd ? -cosine : sine, is_odd ? sine : cosine).x);
}

// Below 1, x less a correction from Lambert's continued fraction, so that little is rounded.
EXPORT(double, tanh, (double x)) {
  double size = __builtin_fabs(x), z = x * x;
  double top = FMA(z, FMA(z, FMA(z, z + 1430, 289575.), 16081065.), 218243025.);
  double bottom = FMA(z, FMA(z, z + 1485, 315315.), 18918900.);
  bottom = FMA(z, FMA(z, bottom, 310134825.), 654729075.);
  bool is_small = size < 1;
  double part = (is_small ? z * top : 2) / (is_small ? bottom : exp(2 * size) + 1);
  return __builtin_copysign(is_small ? FMA(-size, part, size) : 1 - part, x);
}
EXPORT(float, tanhf, (float x)) {
  float size = __builtin_fabsf(x), z = x * x;
  float top = FMA(z, z + 189, 3465.f), bottom = FMA(z, FMA(z, z + 210, 4725.f), 10395.f);
  bool is_small = size < 1;
  float part = (is_small ? z * top : 2) / (is_small ? bottom : exp(2 * size) + 1);
  return __builtin_copysignf(is_small ? FMA(-size, part, size) : 1 - part, x);
}
