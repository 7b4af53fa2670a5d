// The mathematical functions that a CPU computes in line: those that are a few instructions, and
// those that kernels spend most time in. Each keeps within the error that CUDA documents.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define DECLARE(Result, name, types, parameters)                                                   \
  __attribute__((const)) Result name##_##types parameters __asm__("__hipspv_math." #name "." #types)
#define DEFINE(Result, name, types, parameters)                                                    \
  __attribute__((always_inline)) DECLARE(Result, name, types, parameters);                         \
  Result name##_##types parameters
#define INLINE static inline __attribute__((always_inline))
#define FMA __builtin_elementwise_fma
#define ABS __builtin_elementwise_abs

// Adding this rounds a float to a whole number, and leaves that in the last bits.
#define ROUNDER 0x1.8p23f

DECLARE(double, sin, d, (double));
DECLARE(double, cos, d, (double));

#define BOTH_PRECISIONS(T, t, tt)                                                                  \
  DEFINE(T, fmin, tt, (T x, T y)) { return __builtin_elementwise_min(x, y); }                      \
  DEFINE(T, fmax, tt, (T x, T y)) { return __builtin_elementwise_max(x, y); }                      \
  DEFINE(T, fdim, tt, (T x, T y)) { return x <= y ? 0 : x - y; }
BOTH_PRECISIONS(float, f, ff)
BOTH_PRECISIONS(double, d, dd)

DEFINE(float, rsqrt, f, (float x)) { return 1 / __builtin_elementwise_sqrt(x); }
// CUDA allows only one unit in the last place, so a step of Newton's takes out both roundings.
DEFINE(double, rsqrt, d, (double x)) {
  double root = __builtin_elementwise_sqrt(x), r = 1 / root;
  double error = FMA(-r, root, 1.) - 0.5 * FMA(-root, root, x) * r * r;
  return x > 0x1p-900 && x < INFINITY ? FMA(r, error, r) : r;
}

DEFINE(int, mulhi, ii, (int x, int y)) { return (long)x * y >> 32; }
DEFINE(uint, mulhi, jj, (uint x, uint y)) { return (ulong)x * y >> 32; }
DEFINE(ulong, mulhi, mm, (ulong x, ulong y)) {
  ulong a = (uint)x, b = x >> 32, c = (uint)y, d = y >> 32;
  ulong middle = b * c + (a * c >> 32);
  return b * d + (middle >> 32) + ((a * d + (uint)middle) >> 32);
}
DEFINE(long, mulhi, ll, (long x, long y)) {
  return mulhi_mm(x, y) - (x >> 63 & y) - (y >> 63 & x);
}

// e^r * 2^n, for |r| up to ln(2) / 2. Two factors reach the subnormal numbers and infinity.
INLINE float scaled_exponential(float r, int n) {
  float sum = FMA(r, FMA(r, FMA(r, 1 / 5040.f, 1 / 720.f), 1 / 120.f), 1 / 24.f);
  sum = FMA(r, FMA(r, FMA(r, FMA(r, sum, 1 / 6.f), 0.5f), 1.f), 1.f);
  uint first = (uint)(n >> 1) << 23;
  return sum * as_float(first + 0x3f800000) * as_float(((uint)n << 23) - first + 0x3f800000);
}
// NaN passes through.
INLINE float clamped(float x, float bound) {
  x = x < -bound ? -bound : x;
  return x > bound ? bound : x;
}

DEFINE(float, exp, f, (float x)) {
  x = clamped(x, 105);
  float shifted = FMA(x, M_LOG2E_F, ROUNDER), n = shifted - ROUNDER;
  float r = FMA(n, 0x1.05c610p-29f, FMA(n, -0x1.62e430p-1f, x));
  return scaled_exponential(r, as_uint(shifted) - as_uint(ROUNDER));
}
DEFINE(float, exp2, f, (float x)) {
  x = clamped(x, 152);
  float shifted = x + ROUNDER;
  return scaled_exponential((x - (shifted - ROUNDER)) * M_LN2_F, as_uint(shifted) - as_uint(ROUNDER));
}

// With x = 2^n * (1 + f) and s = f / (2 + f), ln(1 + f) is 2s + 2s^3/3 + ..., and 2s is f - sf.
DEFINE(float, log, f, (float x)) {
  bool is_tiny = x < FLT_MIN;
  uint bits = as_uint(is_tiny ? x * 0x1p24f : x) - as_uint(M_SQRT1_2_F);
  float n = ((int)bits >> 23) - (is_tiny ? 24 : 0);
  float f = as_float((bits & 0x7fffff) + as_uint(M_SQRT1_2_F)) - 1;
  float s = f / (2 + f), z = s * s, half_square = 0.5f * f * f;
  float rest = FMA(z, FMA(z, FMA(z, FMA(z, 2 / 9.f, 2 / 7.f), 2 / 5.f), 2 / 3.f), half_square);
  float result = FMA(n, 0x1.62e4p-1f, f + (FMA(s, rest, n * 0x1.7f7d1cp-20f) - half_square));
  result = x < INFINITY ? result : x;
  result = x == 0 ? -INFINITY : result;
  return x < 0 ? NAN : result;
}

// sin(x + turns * pi / 2). Three parts of pi / 2 are enough for this size.
#define SMALL_ANGLE 32768
INLINE float quarter_turned_sine(float x, uint turns) {
  float shifted = FMA(x, M_2_PI_F, ROUNDER), n = shifted - ROUNDER;
  float r = FMA(n, 0x1.777a5cp-25f, FMA(n, -0x1.921fb6p+0f, x));
  r = FMA(n, 0x1.ee59dap-50f, r);
  float z = r * r;
  float odd = FMA(z, FMA(z, FMA(z, 1 / 362880.f, -1 / 5040.f), 1 / 120.f), -1 / 6.f);
  float even = FMA(z, FMA(z, FMA(z, -1 / 3628800.f, 1 / 40320.f), -1 / 720.f), 1 / 24.f);
  turns += as_uint(shifted);
  float sine = FMA(r * z, odd, r), cosine = FMA(z, FMA(z, even, -0.5f), 1.f);
  return as_float(as_uint(turns & 1 ? cosine : sine) ^ (turns & 2) << 30);
}
DEFINE(float, sin, f, (float x)) {
  float result = quarter_turned_sine(x, 0);
  result = x == 0 ? x : result;
  return ABS(x) > SMALL_ANGLE ? sin_d(x) : result;
}
DEFINE(float, cos, f, (float x)) {
  float result = quarter_turned_sine(x, 1);
  return ABS(x) > SMALL_ANGLE ? cos_d(x) : result;
}

// sin(pi * (x + turns / 2)), for an x that is not negative. Its zeros are positive.
INLINE double half_turned_sine(double x, uint turns) {
  x -= 2 * __builtin_elementwise_floor(0.5 * x);
  double n = __builtin_elementwise_rint(2 * x), r = x - 0.5 * n;
  double angle = r * M_PI, lost = FMA(r, 0x1.1a62633145c07p-53, FMA(r, M_PI, -angle));
  double sine = sin_d(angle), cosine = cos_d(angle);
  turns += (uint)as_ulong(n + 0x1.8p52);
  double result = turns & 1 ? FMA(-lost, sine, cosine) : FMA(lost, cosine, sine);
  return turns & 2 ? 0 - result : result;
}
DEFINE(double, sinpi, d, (double x)) {
  return as_double(as_ulong(half_turned_sine(ABS(x), 0)) ^ (as_ulong(x) & 1ul << 63));
}
DEFINE(double, cospi, d, (double x)) { return half_turned_sine(ABS(x), 1); }

// Each takes the nearest number, and steps to its neighbour if that lies on the wrong side.
#define DIRECTED(To, Bits, From, t, is_over, is_under)                                             \
  INLINE To directed_##To##_##t(From x, int direction) {                                           \
    To near = x;                                                                                   \
    Bits bits = as_##Bits(near), upwards = bits < 0 ? -1 : 1;                                      \
    direction = direction ? direction : -upwards;                                                  \
    return as_##To(bits + (direction > 0 ? ((is_under) ? upwards : 0) : (is_over) ? -upwards : 0));\
  }                                                                                                \
  DEFINE(To, to_##To##_rz, t, (From x)) { return directed_##To##_##t(x, 0); }                      \
  DEFINE(To, to_##To##_ru, t, (From x)) { return directed_##To##_##t(x, 1); }                      \
  DEFINE(To, to_##To##_rd, t, (From x)) { return directed_##To##_##t(x, -1); }
#define FROM_EXACT(From, t) DIRECTED(float, int, From, t, (double)near > x, (double)near < x)
#define FROM_LONG(To, Bits, From, t, end)                                                          \
  DIRECTED(To, Bits, From, t, near >= end || (From)near > x, near < end && (From)near < x)
FROM_EXACT(double, d)
FROM_EXACT(int, i)
FROM_EXACT(uint, j)
FROM_LONG(float, int, long, l, 0x1p63f)
FROM_LONG(float, int, ulong, m, 0x1p64f)
FROM_LONG(double, long, long, l, 0x1p63)
FROM_LONG(double, long, ulong, m, 0x1p64)
