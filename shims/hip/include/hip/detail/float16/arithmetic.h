// Part of family.h: arithmetic and maths.

// Each defines `one` as `result`, and `two` as that on both halves of a pair.
#define __HIPSPV_UNARY(one, two, result)                                                           \
  __HIPSPV_FUNCTION __HIPSPV_ONE one(__HIPSPV_ONE a) { return result; }                            \
  __HIPSPV_FUNCTION __HIPSPV_TWO two(__HIPSPV_TWO a) { return {one(a.x), one(a.y)}; }
#define __HIPSPV_BINARY(one, two, result)                                                          \
  __HIPSPV_FUNCTION __HIPSPV_ONE one(__HIPSPV_ONE a, __HIPSPV_ONE b) { return result; }            \
  __HIPSPV_FUNCTION __HIPSPV_TWO two(__HIPSPV_TWO a, __HIPSPV_TWO b) {                             \
    return {one(a.x, b.x), one(a.y, b.y)};                                                         \
  }
#define __HIPSPV_TERNARY(one, two, result)                                                         \
  __HIPSPV_FUNCTION __HIPSPV_ONE one(__HIPSPV_ONE a, __HIPSPV_ONE b, __HIPSPV_ONE c) {             \
    return result;                                                                                 \
  }                                                                                                \
  __HIPSPV_FUNCTION __HIPSPV_TWO two(__HIPSPV_TWO a, __HIPSPV_TWO b, __HIPSPV_TWO c) {             \
    return {one(a.x, b.x, c.x), one(a.y, b.y, c.y)};                                               \
  }

namespace __hipspv {

__HIPSPV_BOTH bool is_nan(__HIPSPV_ONE a) { return (a.__x & 0x7fff) > __HIPSPV_FORMAT::infinity; }

__HIPSPV_BOTH __HIPSPV_ONE saturated(__HIPSPV_ONE a) {
  return a.__value() > 1 ? __HIPSPV_ONE(1.0f) : a.__value() > 0 ? a : __HIPSPV_ONE(0.0f);
}

// The smaller or the larger, where -0 is less than 0. A NaN wins if `keeps_nan`.
__HIPSPV_BOTH __HIPSPV_ONE extreme(__HIPSPV_ONE a, __HIPSPV_ONE b, bool larger, bool keeps_nan) {
  if (keeps_nan ? is_nan(a) || is_nan(b) : is_nan(a) && is_nan(b)) return __HIPSPV_RAW{0x7fff};
  if (is_nan(a) || is_nan(b)) return is_nan(a) ? b : a;
  bool a_is_larger = (a.__x | b.__x) & 0x8000 ? a.__x < b.__x : a.__x > b.__x;
  return a_is_larger == larger ? a : b;
}

} // namespace __hipspv

// The `_rn` forms go through `float`, and so are never fused with a neighbour.
#define __HIPSPV_ARITHMETIC(name, op)                                                              \
  __HIPSPV_BINARY(name, name##2, a.__of(a.__value() op b.__value()))                               \
  __HIPSPV_BINARY(name##_rn, name##2_rn, static_cast<float>(a) op static_cast<float>(b))           \
  __HIPSPV_BINARY(name##_sat, name##2_sat, __hipspv::saturated(name(a, b)))
__HIPSPV_ARITHMETIC(__hadd, +)
__HIPSPV_ARITHMETIC(__hsub, -)
__HIPSPV_ARITHMETIC(__hmul, *)
#undef __HIPSPV_ARITHMETIC
__HIPSPV_BINARY(__hdiv, __h2div, static_cast<float>(a) / static_cast<float>(b))
__HIPSPV_UNARY(__hneg, __hneg2, a.__of(-a.__value()))
__HIPSPV_UNARY(__habs, __habs2, __HIPSPV_RAW{static_cast<unsigned short>(a.__x & 0x7fff)})
__HIPSPV_BINARY(__hmin, __hmin2, __hipspv::extreme(a, b, false, false))
__HIPSPV_BINARY(__hmax, __hmax2, __hipspv::extreme(a, b, true, false))
__HIPSPV_BINARY(__hmin_nan, __hmin2_nan, __hipspv::extreme(a, b, false, true))
__HIPSPV_BINARY(__hmax_nan, __hmax2_nan, __hipspv::extreme(a, b, true, true))
__HIPSPV_TERNARY(__hfma, __hfma2,
                 __HIPSPV_RAW{__HIPSPV_FORMAT::fma(a.__value(), b.__value(), c.__value())})
__HIPSPV_TERNARY(__hfma_sat, __hfma2_sat, __hipspv::saturated(__hfma(a, b, c)))
__HIPSPV_TERNARY(__hfma_relu, __hfma2_relu, __hmax_nan(__hfma(a, b, c), __HIPSPV_ONE(0.0f)))

// a * b + c, as complex numbers.
__HIPSPV_FUNCTION __HIPSPV_TWO __hcmadd(__HIPSPV_TWO a, __HIPSPV_TWO b, __HIPSPV_TWO c) {
  return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

__HIPSPV_UNARY(hceil, h2ceil, ceilf(a))
__HIPSPV_UNARY(hcos, h2cos, cosf(a))
__HIPSPV_UNARY(hexp, h2exp, expf(a))
__HIPSPV_UNARY(hexp10, h2exp10, exp10f(a))
__HIPSPV_UNARY(hexp2, h2exp2, exp2f(a))
__HIPSPV_UNARY(hfloor, h2floor, floorf(a))
__HIPSPV_UNARY(hlog, h2log, logf(a))
__HIPSPV_UNARY(hlog10, h2log10, log10f(a))
__HIPSPV_UNARY(hlog2, h2log2, log2f(a))
__HIPSPV_UNARY(hrcp, h2rcp, 1 / static_cast<float>(a))
__HIPSPV_UNARY(hrint, h2rint, rintf(a))
__HIPSPV_UNARY(hrsqrt, h2rsqrt, 1 / sqrtf(a))
__HIPSPV_UNARY(hsin, h2sin, sinf(a))
__HIPSPV_UNARY(hsqrt, h2sqrt, sqrtf(a))
__HIPSPV_UNARY(htanh, h2tanh, tanhf(a))
__HIPSPV_UNARY(htanh_approx, h2tanh_approx, tanhf(a))
__HIPSPV_UNARY(htrunc, h2trunc, truncf(a))
#undef __HIPSPV_TERNARY
#undef __HIPSPV_BINARY
#undef __HIPSPV_UNARY

#define __HIPSPV_OPERATOR(T, op, function)                                                         \
  __HIPSPV_FUNCTION T operator op(const T &a, const T &b) { return function(a, b); }               \
  __HIPSPV_FUNCTION T &operator op##=(T &a, const T &b) { return a = function(a, b); }
#define __HIPSPV_STEP(T, op, step)                                                                 \
  __HIPSPV_FUNCTION T &operator op(T &a) { return a += step; }                                     \
  __HIPSPV_FUNCTION T operator op(T &a, int) {                                                     \
    T before = a;                                                                                  \
    op a;                                                                                          \
    return before;                                                                                 \
  }
#define __HIPSPV_OPERATORS(T, suffix, divide, one)                                                 \
  __HIPSPV_OPERATOR(T, +, __hadd##suffix)                                                          \
  __HIPSPV_OPERATOR(T, -, __hsub##suffix)                                                          \
  __HIPSPV_OPERATOR(T, *, __hmul##suffix)                                                          \
  __HIPSPV_OPERATOR(T, /, divide)                                                                  \
  __HIPSPV_FUNCTION T operator+(const T &a) { return a; }                                          \
  __HIPSPV_FUNCTION T operator-(const T &a) { return __hneg##suffix(a); }                          \
  __HIPSPV_STEP(T, ++, one)                                                                        \
  __HIPSPV_STEP(T, --, -one)
__HIPSPV_OPERATORS(__HIPSPV_ONE, , __hdiv, __HIPSPV_ONE(1.0f))
__HIPSPV_OPERATORS(__HIPSPV_TWO, 2, __h2div, __HIPSPV_TWO(1.0f, 1.0f))
#undef __HIPSPV_OPERATORS
#undef __HIPSPV_STEP
#undef __HIPSPV_OPERATOR
