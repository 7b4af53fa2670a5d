// Part of family.h: comparisons. A name with `u` is true of a NaN, and one with `b` asks about both
// halves of a pair.

#define __HIPSPV_COMPARISON(name, result)                                                          \
  __HIPSPV_FUNCTION bool __h##name(__HIPSPV_ONE first, __HIPSPV_ONE second) {                      \
    __HIPSPV_FORMAT::number a = first.__value(), b = second.__value();                             \
    return result;                                                                                 \
  }                                                                                                \
  __HIPSPV_FUNCTION __HIPSPV_TWO __h##name##2(__HIPSPV_TWO a, __HIPSPV_TWO b) {                    \
    return {__h##name(a.x, b.x) ? 1.0f : 0.0f, __h##name(a.y, b.y) ? 1.0f : 0.0f};                 \
  }                                                                                                \
  __HIPSPV_FUNCTION unsigned __h##name##2_mask(__HIPSPV_TWO a, __HIPSPV_TWO b) {                   \
    return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0);          \
  }                                                                                                \
  __HIPSPV_FUNCTION bool __hb##name##2(__HIPSPV_TWO a, __HIPSPV_TWO b) {                           \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                             \
  }
__HIPSPV_COMPARISON(eq, a == b)
__HIPSPV_COMPARISON(ne, a < b || a > b)
__HIPSPV_COMPARISON(lt, a < b)
__HIPSPV_COMPARISON(le, a <= b)
__HIPSPV_COMPARISON(gt, a > b)
__HIPSPV_COMPARISON(ge, a >= b)
__HIPSPV_COMPARISON(equ, !(a < b || a > b))
__HIPSPV_COMPARISON(neu, a != b)
__HIPSPV_COMPARISON(ltu, !(a >= b))
__HIPSPV_COMPARISON(leu, !(a > b))
__HIPSPV_COMPARISON(gtu, !(a <= b))
__HIPSPV_COMPARISON(geu, !(a < b))
#undef __HIPSPV_COMPARISON

#define __HIPSPV_OPERATOR(op, name)                                                                \
  __HIPSPV_FUNCTION bool operator op(const __HIPSPV_ONE &a, const __HIPSPV_ONE &b) {               \
    return __h##name(a, b);                                                                        \
  }                                                                                                \
  __HIPSPV_FUNCTION bool operator op(const __HIPSPV_TWO &a, const __HIPSPV_TWO &b) {               \
    return __hb##name##2(a, b);                                                                    \
  }
__HIPSPV_OPERATOR(==, eq)
__HIPSPV_OPERATOR(!=, neu)
__HIPSPV_OPERATOR(<, lt)
__HIPSPV_OPERATOR(<=, le)
__HIPSPV_OPERATOR(>, gt)
__HIPSPV_OPERATOR(>=, ge)
#undef __HIPSPV_OPERATOR

__HIPSPV_FUNCTION bool __hisnan(__HIPSPV_ONE a) { return __hipspv::is_nan(a); }
__HIPSPV_FUNCTION __HIPSPV_TWO __hisnan2(__HIPSPV_TWO a) {
  return {__hisnan(a.x) ? 1.0f : 0.0f, __hisnan(a.y) ? 1.0f : 0.0f};
}
__HIPSPV_FUNCTION int __hisinf(__HIPSPV_ONE a) {
  return (a.__x & 0x7fff) != __HIPSPV_FORMAT::infinity ? 0 : a.__x & 0x8000 ? -1 : 1;
}
