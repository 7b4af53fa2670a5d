// Floating-point arithmetic, comparisons and conversions.
#pragma once

template <class T> HELPER T flushed(int ftz, T x) {
  if constexpr (is_integer<T>) {
    return x;
  } else {
    typedef Raw<sizeof(T)> Bits;
    constexpr Bits sign = Bits(1) << (width<T> - 1);
    constexpr int fraction = sizeof(T) == 8 ? 52 : sizeof(T) == 4 ? 23 : std::is_same_v<T, f16> ? 10 : 7;
    Bits bits = __builtin_bit_cast(Bits, x);
    return __builtin_bit_cast(T, Bits(ftz && !(Bits(bits & ~sign) >> fraction) ? bits & sign : bits));
  }
}

// `limit` is `.sat`, `.relu` or neither.
template <class T> HELPER T finished(int ftz, int limit, T x) {
  x = flushed(ftz, x);
  std::conditional_t<is_small_float<T>, float, T> value = x;
  if (limit == _sat) return value > 1 ? T(1.0f) : value > 0 ? x : T(0.0f);
  return limit == _relu && value <= 0 ? T(0.0f) : x;
}

#define IN_MODE(name, ...)                                                                         \
  (rounding == _rz   ? name##_rz(__VA_ARGS__)                                                      \
   : rounding == _rm ? name##_rd(__VA_ARGS__)                                                      \
   : rounding == _rp ? name##_ru(__VA_ARGS__)                                                      \
                     : name##_rn(__VA_ARGS__))
#define ROUNDED(name, ...)                                                                         \
  (sizeof(T) == 4 ? T(IN_MODE(__f##name, __VA_ARGS__)) : T(IN_MODE(__d##name, __VA_ARGS__)))

HELPER f32 fused(int rounding, f32 x, f32 y, f32 z) { return IN_MODE(__fmaf, x, y, z); }
HELPER f64 fused(int rounding, f64 x, f64 y, f64 z) { return IN_MODE(__fma, x, y, z); }

// Applies `operation` to each half of a pair, and in `float` to a small one.
template <class T, class Operation, class... Rest>
HELPER T each(int ftz, int limit, Operation operation, T a, Rest... rest) {
  if constexpr (is_pair<T>)
    return {each(ftz, limit, operation, a.x, rest.x...), each(ftz, limit, operation, a.y, rest.y...)};
  else if constexpr (is_small_float<T>)
    return finished(ftz, limit, T(operation(float(flushed(ftz, a)), float(flushed(ftz, rest))...)));
  else return finished(ftz, limit, operation(flushed(ftz, a), flushed(ftz, rest)...));
}

template <class T> HELPER T each_fused(int ftz, int limit, T a, T b, T c) {
  if constexpr (is_pair<T>)
    return {each_fused(ftz, limit, a.x, b.x, c.x), each_fused(ftz, limit, a.y, b.y, c.y)};
  else return finished(ftz, limit, __hfma(flushed(ftz, a), flushed(ftz, b), flushed(ftz, c)));
}

// -0 comes before +0.
template <class T> HELPER T extreme(T x, T y, bool larger, int keeps_nan) {
  if (x != x || y != y) return keeps_nan ? x + y : x != x ? y : x;
  return (x == y ? __builtin_signbit(x) != 0 : x < y) == larger ? y : x;
}

template <class T> HELPER pred is_of_kind(int kind, T x) {
  bool is_subnormal = x != 0 && flushed(_ftz, x) == 0;
  switch (kind) {
  case _finite: return __builtin_isfinite(x);
  case _infinite: return __builtin_isinf(x);
  case _number: return x == x;
  case _notanumber: return x != x;
  case _normal: return __builtin_isfinite(x) && !is_subnormal;
  default: return is_subnormal;
  }
}

template <class T> HELPER pred compared(int relation, T first, T second) {
  std::conditional_t<is_small_float<T>, float, T> a = first, b = second;
  switch (relation) {
  case _eq: return a == b;
  case _ne: return a < b || a > b;
  case _lt: case _lo: return a < b;
  case _le: case _ls: return a <= b;
  case _gt: case _hi: return a > b;
  case _ge: case _hs: return a >= b;
  case _equ: return !(a < b || a > b);
  case _neu: return a != b;
  case _ltu: return !(a >= b);
  case _leu: return !(a > b);
  case _gtu: return !(a <= b);
  case _geu: return !(a < b);
  case _num: return a == a && b == b;
  default: return a != a || b != b;
  }
}

template <class T> HELPER T whole(int rounding, T x) {
  return rounding == _rni ? rint(x) : rounding == _rzi ? trunc(x) : rounding == _rmi ? floor(x)
         : rounding == _rpi ? ceil(x) : x;
}

template <class T, class From> HELPER T to_integer(From x) {
  if (x != x) return sizeof(T) == 8 || sizeof(From) == 8 ? T(1ull << (width<T> - 1)) : 0;
  if constexpr (sizeof(T) == 8 && sizeof(From) == 8) return is_signed<T> ? __double2ll_rz(x) : __double2ull_rz(x);
  else if constexpr (sizeof(T) == 8) return is_signed<T> ? __float2ll_rz(x) : __float2ull_rz(x);
  else if constexpr (is_signed<T>) return saturated<T>(sizeof(From) == 8 ? __double2int_rz(x) : __float2int_rz(x));
  else return saturated<T>(sizeof(From) == 8 ? __double2uint_rz(x) : __float2uint_rz(x));
}

template <class T, class From> HELPER T to_float(int rounding, From x) {
  if constexpr (is_small_float<T> && is_integer<From>) {
    return to_float<T>(rounding, __hipspv::odd_float(x));
  } else if constexpr (is_small_float<T>) {
    using namespace __hipspv;
    if (rounding != _rz && rounding != _rm && rounding != _rp) return T(x);
    return __builtin_bit_cast(T, T::__format::round(x, rounding == _rz ? towards_zero : rounding == _rm ? downwards : upwards));
  } else if constexpr (sizeof(T) > sizeof(From) || std::is_same_v<T, From>) {
    return x;
  } else if constexpr (!is_integer<From>) {
    return IN_MODE(__double2float, x);
  } else if constexpr (sizeof(T) == 8) {
    return is_signed<From> ? IN_MODE(__ll2double, x) : IN_MODE(__ull2double, x);
  } else if constexpr (sizeof(From) == 8) {
    return is_signed<From> ? IN_MODE(__ll2float, x) : IN_MODE(__ull2float, x);
  } else {
    return is_signed<From> ? IN_MODE(__int2float, x) : IN_MODE(__uint2float, x);
  }
}

// `.ftz` is only about `f32`, and the GPU ignores it on the way to a smaller float.
template <class T, class From> HELPER T converted(int rounding, int ftz, int limit, From x) {
  if constexpr (is_small_float<From>) {
    return converted<T>(rounding, 0, limit, float(x));
  } else if constexpr (is_integer<T> && is_integer<From>) {
    return limit ? saturated<T>(x) : T(x);
  } else {
    if constexpr (!is_integer<From>) x = whole(rounding, flushed(ftz && sizeof(From) == 4 && !is_small_float<T>, x));
    if constexpr (is_integer<T>) return to_integer<T>(x);
    else return finished(ftz && sizeof(T) == 4, limit, to_float<T>(rounding, x));
  }
}
