// Numbers of 126 digits, which hold the product of two doubles exactly. The maths computes in them
// too, and so need not guard against cancellation.
#pragma once

#include "numbers.h"

// (high * 2^64 + low) * 2^(exponent - 125), with bit 125 set unless it is zero.
typedef struct {
  ulong high, low;
  int exponent;
  uint negative;
} wide;

INLINE wide doubled_times(wide x, int by) {
  int part = by & 63;
  ulong high = x.high << part | x.low >> 1 >> (63 - part), low = x.low << part;
  return (wide){by < 64 ? high : low, by < 64 ? low : 0, x.exponent - by, x.negative};
}

// Keeps in the lowest bit whether any set bit was lost.
INLINE wide halved_times(wide x, int by) {
  int part = by > 127 ? 63 : by & 63;
  ulong high = x.high >> part, low = x.high << 1 << (63 - part) | x.low >> part;
  bool lost = by < 64 ? x.low << 1 << (63 - part) != 0 : (low | x.low) != 0;
  return (wide){by < 64 ? high : 0, (by < 64 ? low : high) | lost, x.exponent + by, x.negative};
}

INLINE wide normalized(wide x) {
  int by = (int)(x.high ? clz(x.high) : 64 + clz(x.low | 1)) - 2;
  x = by < 0 ? halved_times(x, -by) : doubled_times(x, by);
  x.exponent = x.high ? x.exponent : -100000;
  return x;
}

INLINE wide widened(number x) {
  x = leading_at(x, 61);
  return (wide){x.digits, 0, x.exponent + 61, x.negative};
}
INLINE wide wide_of(double x) { return widened(of_d(x)); }
INLINE wide whole(long n) { return widened((number){n < 0 ? -n : n, 0, n < 0}); }
INLINE double narrowed(wide x) {
  return to_d((number){x.high | (x.low != 0), x.exponent - 61, x.negative}, TO_NEAREST);
}

INLINE wide negated(wide x) { return x.negative ^= 1, x; }
INLINE wide scaled(wide x, int power) { return x.exponent += power, x; }
INLINE bool has_fewer_digits(wide a, wide b) {
  return a.high != b.high ? a.high < b.high : a.low < b.low;
}
INLINE wide less_digits(wide a, wide b) {
  return (wide){a.high - b.high - (a.low < b.low), a.low - b.low, a.exponent, a.negative};
}

INLINE wide plus(wide a, wide b) {
  bool swap = a.exponent != b.exponent ? a.exponent < b.exponent : has_fewer_digits(a, b);
  wide large = swap ? b : a, small = swap ? a : b;
  small = halved_times(small, large.exponent - small.exponent);
  ulong low = large.low + small.low;
  wide both = {large.high + small.high + (low < small.low), low, large.exponent, large.negative};
  wide total = normalized(a.negative == b.negative ? both : less_digits(large, small));
  total.negative = total.high ? total.negative : a.negative & b.negative;
  return total;
}
INLINE wide minus(wide a, wide b) { return plus(a, negated(b)); }

// Exact if each came from a double.
INLINE wide times(wide a, wide b) {
  a = doubled_times(a, 2), b = doubled_times(b, 1);
  ulong first = a.high * b.high, second = first + mul_hi(a.high, b.low);
  ulong low = second + mul_hi(a.low, b.high);
  ulong high = mul_hi(a.high, b.high) + (second < first) + (low < second);
  return normalized((wide){high, low, a.exponent + b.exponent + 3, a.negative ^ b.negative});
}

// To so many digits, with the next one set if there is a remainder.
INLINE wide quotient(wide a, wide b, int digits) {
  wide q = {0, 0, 0, a.negative ^ b.negative};
  int exponent = a.exponent - b.exponent + 125 - digits;
  for (int i = 0; i < digits; i++) {
    bool fits = !has_fewer_digits(a, b);
    a = doubled_times(fits ? less_digits(a, b) : a, 1);
    q.low |= fits, q = doubled_times(q, 1);
  }
  return q.low |= (a.high | a.low) != 0, q.exponent = exponent, normalized(q);
}
INLINE wide over(wide a, wide b) { return quotient(a, b, 125); }

INLINE wide over_whole(wide a, uint n) {
  ulong high = a.high / n, upper = a.high % n << 32 | a.low >> 32;
  ulong low = upper / n << 32 | (upper % n << 32 | (uint)a.low) / n;
  return normalized((wide){high, low, a.exponent, a.negative});
}

// To so many digits, at most 122, with the next one set if there is a remainder.
INLINE wide root_to(wide x, int digits) {
  int odd = x.exponent & 1, exponent = (x.exponent - odd) / 2 + 125 - digits;
  wide root = {0}, rest = {0};
  x = doubled_times(x, 1 + odd);
  for (int i = 0; i < digits; i++) {
    rest = doubled_times(rest, 2), rest.low |= x.high >> 62, x = doubled_times(x, 2);
    wide trial = doubled_times(root, 1);
    trial.low |= 1;
    bool fits = !has_fewer_digits(rest, trial);
    rest = fits ? less_digits(rest, trial) : rest;
    root.low |= fits, root = doubled_times(root, 1);
  }
  return root.low |= (rest.high | rest.low) != 0, root.exponent = exponent, normalized(root);
}
INLINE wide root(wide x) { return root_to(x, 122); }

// The size of `x` is under 2^60.
INLINE long nearest_whole(wide x) {
  long size = rounded(x.high, 61 - x.exponent, x.negative, TO_NEAREST);
  return x.negative ? -size : size;
}
