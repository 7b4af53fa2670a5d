// Arithmetic that rounds towards zero, up or down. OpenCL only rounds to nearest, so each function
// does that, finds exactly which side the true result lies on, and takes a step if need be.

#include "exponents.h"
#include "pairs.h"

// A number with the sign of x * y + z - r, if nothing overflows or underflows. This is Boldo and
// Muller's exact error of a fused multiply-add.
static double moderate_excess(double x, double y, double z, double r) {
  double nearest = FMA(x, y, z);
  if (nearest != r) return nearest - r;
  pair product = exact_product(x, y), small = exact_sum(z, product.y);
  pair large = exact_sum(product.x, small.x);
  return (large.x - nearest) + large.y + small.y;
}

// The same for any finite x, y and z.
OVERLOAD static double excess(float x, float y, float z, float r) {
  return moderate_excess(x, y, z, r);
}
OVERLOAD SHARED static double excess(double x, double y, double z, double r) {
  if (x == 0 || y == 0 || __builtin_isinf(r)) return z - r;
  int from_x = exponent_of(x), from_y = exponent_of(y), scale = from_x + from_y;
  x = scaled(x, -from_x), y = scaled(y, -from_y);
  int gap = z == 0 ? 0 : exponent_of(z) - scale;
  // Across a wide gap, only the sign of the smaller term counts.
  if (gap > 200) return z != r ? z - r : x * y;
  return moderate_excess(x, y, gap < -200 ? copysign(0x1p-200, z) : scaled(z, -scale),
                         scaled(r, -scale));
}

// `up` chooses between rounding up and towards zero. Rounding down is rounding up, mirrored.
#define OPERATIONS(T, Bits)                                                                        \
  OVERLOAD static T stepped(T nearest, double above, bool up) {                                    \
    bool negative = as_##Bits(nearest) < 0, grows = up && !negative;                               \
    if (negative ? above < 0 : above > 0) return as_##T(as_##Bits(nearest) + grows);               \
    return above == 0 ? nearest : as_##T(as_##Bits(nearest) - !grows);                             \
  }                                                                                                \
  OVERLOAD SHARED static T fused(T x, T y, T z, bool up) {                                         \
    T r = FMA(x, y, z);                                                                            \
    if (!(__builtin_isfinite(x) && __builtin_isfinite(y) && __builtin_isfinite(z))) return r;      \
    return stepped(r, excess(x, y, z, r), up);                                                     \
  }                                                                                                \
  OVERLOAD SHARED static T quotient(T x, T y, bool up) {                                           \
    T r = x / y;                                                                                   \
    if (!(__builtin_isfinite(x) && __builtin_isfinite(y)) || y == 0) return r;                     \
    if (y < 0) x = -x, y = -y;                                                                     \
    return stepped(r, __builtin_isinf(r) ? -r : excess(-r, y, x, (T)0), up);                       \
  }                                                                                                \
  OVERLOAD SHARED static T root(T x, bool up) {                                                    \
    T r = __builtin_elementwise_sqrt(x);                                                           \
    return __builtin_isfinite(r) ? stepped(r, excess(-r, r, x, (T)0), up) : r;                     \
  }
OPERATIONS(float, int)
OPERATIONS(double, long)

// `sign` is `-` to mirror the operation.
#define MODE(T, prefix, fma, suffix, sign, up)                                                     \
  EXPORT(T, prefix##add##suffix, (T x, T y)) { return sign fused(sign x, (T)1, sign y, up); }      \
  EXPORT(T, prefix##sub##suffix, (T x, T y)) { return sign fused(sign x, (T)1, sign(-y), up); }    \
  EXPORT(T, prefix##mul##suffix, (T x, T y)) { return sign fused(sign x, y, -(T)0, up); }          \
  EXPORT(T, prefix##div##suffix, (T x, T y)) { return sign quotient(sign x, y, up); }              \
  EXPORT(T, prefix##rcp##suffix, (T x)) { return sign quotient(sign(T) 1, x, up); }                \
  EXPORT(T, fma##suffix, (T x, T y, T z)) { return sign fused(sign x, y, sign z, up); }
#define MODES(T, prefix, fma)                                                                      \
  MODE(T, prefix, fma, _rz, +, false)                                                              \
  MODE(T, prefix, fma, _ru, +, true)                                                               \
  MODE(T, prefix, fma, _rd, -, true)                                                               \
  EXPORT(T, prefix##sqrt_rz, (T x)) { return root(x, false); }                                     \
  EXPORT(T, prefix##sqrt_ru, (T x)) { return root(x, true); }                                      \
  EXPORT(T, prefix##sqrt_rd, (T x)) { return root(x, false); }
MODES(float, __f, __fmaf)
MODES(double, __d, __fma)
