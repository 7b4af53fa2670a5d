// Integer arithmetic and bit fields.
#pragma once

template <class T, class From> HELPER T saturated(From x) {
  constexpr T most = T(~0ull >> (64 - width<T> + is_signed<T>)), least = T(~most);
  if (x < 0) return s64(x) < s64(least) ? least : T(x);
  return u64(x) > u64(most) ? most : T(x);
}

template <class T> HELPER Unsigned<T> product(int half, T a, T b) {
  if (half == _lo) return Unsigned<T>(a) * Unsigned<T>(b);
  if constexpr (sizeof(T) == 8) return is_signed<T> ? __mul64hi(a, b) : __umul64hi(a, b);
  else if constexpr (sizeof(T) == 4) return is_signed<T> ? __mulhi(a, b) : __umulhi(a, b);
  else return u32(a) * u32(b) >> 16;
}

// Extended as a `T` would be.
template <class T> HELPER u32 field(u32 word, int start, int length) {
  return T(word << (32 - start - length)) >> (32 - length);
}

template <class T> HELPER u32 product24(int half, T a, T b) {
  return u64(s64(T(field<T>(a, 0, 24))) * T(field<T>(b, 0, 24))) >> (half == _hi ? 16 : 0);
}

template <class T> HELPER Unsigned<T> sum(Unsigned<T> a, Unsigned<T> b, pred carry, pred &next) {
  Unsigned<T> first = a + b, whole = first + carry;
  next = (first < a) | (whole < first);
  return whole;
}

// Those that lie within the type.
template <class T> HELPER Unsigned<T> bits_from(u32 start, u32 length) {
  Unsigned<T> low = length < width<T> ? (Unsigned<T>(1) << length) - 1 : ~Unsigned<T>(0);
  return start < width<T> ? low << start : 0;
}

// A field's start or length. The GPU cuts these to a byte only for fields of a word.
template <class T> HELPER u32 field_limit(u32 bits) { return sizeof(T) == 4 ? bits & 255 : bits; }

template <class T> HELPER T extracted(T a, u32 start, u32 length) {
  T shifted = start < width<T> ? T(a >> start) : T(-(is_signed<T> && a < 0));
  if (length >= width<T>) return shifted;
  return length ? T(Unsigned<T>(shifted) << (width<T> - length)) >> (width<T> - length) : 0;
}

HELPER u32 permuted(int mode, u32 low, u32 high, u32 control) {
  u32 result = 0, first = control & 3;
#pragma unroll
  for (u32 i = 0; i < 4; i++) {
    u32 source = mode == _f4e    ? first + i
                 : mode == _b4e  ? (first - i) & 7
                 : mode == _rc8  ? first
                 : mode == _ecl  ? max(first, i)
                 : mode == _ecr  ? min(first, i)
                 : mode == _rc16 ? (first & 1) * 2 + i % 2
                                 : control >> 4 * i;
    u32 byte = (source & 4 ? high : low) >> 8 * (source & 3) & 255;
    result |= (source & 8 ? (byte >> 7) * 255 : byte) << 8 * i;
  }
  return result;
}

template <class T> HELPER T combined(int operation, T a, T b) {
  switch (operation) {
  case _add: return Unsigned<T>(a) + Unsigned<T>(b);
  case _min: return a < b ? a : b;
  case _max: return a < b ? b : a;
  case _and: return a & b;
  case _or: return a | b;
  default: return a ^ b;
  }
}

HELPER pred joined(int operation, pred a, pred b) { return combined<u32>(operation, a, b); }

template <class T> constexpr T truth = is_integer<T> ? T(-1) : T(1);
