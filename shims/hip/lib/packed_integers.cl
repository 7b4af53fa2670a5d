// CUDA's functions on the four bytes or the two halves of a word, as LLVM's vector operations.

#include "library.h"

#define MIN __builtin_elementwise_min
#define MAX __builtin_elementwise_max
#define ADD_SATURATING __builtin_elementwise_add_sat
#define SUBTRACT_SATURATING __builtin_elementwise_sub_sat

// `result` is an expression of the vectors `a` and `b`.
#define DEFINE(name, V, result)                                                                    \
  EXPORT(uint, __hipspv##name, (uint x, uint y)) {                                                 \
    V a = as_##V(x), b = as_##V(y);                                                                \
    return as_uint(result);                                                                        \
  }
#define SIGNED(name, result) DEFINE(name##2, short2, result) DEFINE(name##4, char4, result)
#define UNSIGNED(name, result) DEFINE(name##2, ushort2, result) DEFINE(name##4, uchar4, result)
#define EITHER_SIGN(name, result) SIGNED(name##s, result) UNSIGNED(name##u, result)

UNSIGNED(__vadd, a + b)
UNSIGNED(__vsub, a - b)
SIGNED(__vaddss, ADD_SATURATING(a, b))
UNSIGNED(__vaddus, ADD_SATURATING(a, b))
SIGNED(__vsubss, SUBTRACT_SATURATING(a, b))
UNSIGNED(__vsubus, SUBTRACT_SATURATING(a, b))
EITHER_SIGN(__vmax, MAX(a, b))
EITHER_SIGN(__vmin, MIN(a, b))
EITHER_SIGN(__vabsdiff, MAX(a, b) - MIN(a, b))
UNSIGNED(__vhaddu, (a & b) + ((a ^ b) >> 1))
UNSIGNED(__vavgu, (a | b) - ((a ^ b) >> 1))
// Halves round away from zero. A true comparison of vectors gives -1.
#define FLOOR_AVERAGE ((a & b) + ((a ^ b) >> 1))
SIGNED(__vavgs, FLOOR_AVERAGE + ((a ^ b) & -(FLOOR_AVERAGE >= (a ^ a))))

#define COMPARISON(SIGN, name, op) SIGN(__vcmp##name, a op b) SIGN(__vset##name, -(a op b))
COMPARISON(UNSIGNED, eq, ==)
COMPARISON(UNSIGNED, ne, !=)
COMPARISON(EITHER_SIGN, ge, >=)
COMPARISON(EITHER_SIGN, gt, >)
COMPARISON(EITHER_SIGN, le, <=)
COMPARISON(EITHER_SIGN, lt, <)

static uint sum2(uint x) { return (x & 0xffff) + (x >> 16); }
static uint sum4(uint x) { return sum2((x & 0x00ff00ff) + (x >> 8 & 0x00ff00ff)); }

#define CALL(name) exported___hipspv##name
#define DERIVED(n)                                                                                 \
  EXPORT(uint, __hipspv__vneg##n, (uint x)) { return CALL(__vsub##n)(0, x); }                      \
  EXPORT(uint, __hipspv__vnegss##n, (uint x)) { return CALL(__vsubss##n)(0, x); }                  \
  EXPORT(uint, __hipspv__vabs##n, (uint x)) { return CALL(__vabsdiffs##n)(x, 0); }                 \
  EXPORT(uint, __hipspv__vabsss##n, (uint x)) {                                                    \
    return CALL(__vmaxs##n)(x, CALL(__vnegss##n)(x));                                              \
  }                                                                                                \
  EXPORT(uint, __hipspv__vsads##n, (uint x, uint y)) {                                             \
    return sum##n(CALL(__vabsdiffs##n)(x, y));                                                     \
  }                                                                                                \
  EXPORT(uint, __hipspv__vsadu##n, (uint x, uint y)) {                                             \
    return sum##n(CALL(__vabsdiffu##n)(x, y));                                                     \
  }
DERIVED(2)
DERIVED(4)
