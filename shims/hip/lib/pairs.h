// Numbers of about 106 bits, as the sum of two doubles: `x`, and the much smaller `y`.
#pragma once

#include "library.h"

#pragma OPENCL FP_CONTRACT OFF

#define FMA __builtin_elementwise_fma

typedef double2 pair;

static inline pair exact_sum(double a, double b) {
  double sum = a + b, from_b = sum - a;
  return (pair)(sum, (a - (sum - from_b)) + (b - from_b));
}

static inline pair exact_product(double a, double b) { return (pair)(a * b, FMA(a, b, -(a * b))); }

// For a `low` that is the smaller.
static inline pair normalized(double high, double low) {
  return (pair)(high + low, low - ((high + low) - high));
}

static inline pair single(double a) { return (pair)(a, 0); }

static inline pair plus(pair a, pair b) {
  pair sum = exact_sum(a.x, b.x);
  return normalized(sum.x, sum.y + (a.y + b.y));
}

static inline pair times(pair a, pair b) {
  pair product = exact_product(a.x, b.x);
  return normalized(product.x, FMA(a.x, b.y, FMA(a.y, b.x, product.y)));
}

static inline pair over(pair a, pair b) {
  double quotient = a.x / b.x;
  return normalized(quotient, (FMA(-quotient, b.x, a.x) + FMA(-quotient, b.y, a.y)) / b.x);
}
