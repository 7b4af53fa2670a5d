// Turns a generator's words into numbers, as cuRAND does for that generator.
#pragma once

#include "../special_functions.h"
#include "engines.h"

#include <math.h>

namespace __hipspv_random {

#ifndef __HIP__
inline double sinpi(double x) { return double(__hipspv::host::sinpi(x)); }
inline double cospi(double x) { return double(__hipspv::host::cospi(x)); }
inline double erfcinv(double x) { return double(__hipspv::host::erfcinv(x)); }
inline float erfcinvf(float x) { return float(__hipspv::host::erfcinv(x)); }
#endif

constexpr float floatStep = 1.0f / 4294967296.0f;
constexpr double wordStep = 1.0 / 4294967296.0, doubleStep = 1.0 / 9007199254740992.0, mrgStep = 2.3283065498378288e-10;

template <class T> struct Pair {
  T x, y;
};

// All are above 0, and at most 1. The last argument chooses the type.
__HIPSPV_RANDOM float fraction(unsigned word, float) { return float(word) * floatStep + floatStep / 2; }
__HIPSPV_RANDOM float fraction(Wide word, float) { return fraction(unsigned(word >> 32), 0.0f); }
__HIPSPV_RANDOM double fraction(unsigned word, double) { return word * wordStep + wordStep; }
__HIPSPV_RANDOM double fraction(Wide word, double) { return double(word >> 11) * doubleStep + doubleStep / 2; }
__HIPSPV_RANDOM double fineFraction(unsigned low, unsigned high) { return double(low ^ Wide(high) << 21) * doubleStep + doubleStep / 2; }
template <class State> __HIPSPV_RANDOM double fineFraction(State &state) {
  unsigned low = state.next();
  return fineFraction(low, state.next());
}

template <class State, class T> __HIPSPV_RANDOM T uniform(State &state, T type) { return fraction(state.next(), type); }
template <class T> __HIPSPV_RANDOM T uniform(Mrg &state, T) { return T(state.step() * mrgStep); }
__HIPSPV_RANDOM double uniform(Xorwow &state, double) { return fineFraction(state); }

// Box and Muller's method.
__HIPSPV_RANDOM Pair<float> polar(float size, float turn) {
  float radius = sqrtf(-2 * logf(size)), angle = turn * 6.2831855f;
  return {radius * sinf(angle), radius * cosf(angle)};
}
__HIPSPV_RANDOM Pair<double> polar(double size, double turn) {
  double radius = sqrt(-2 * log(size));
  return {radius * sinpi(2 * turn), radius * cospi(2 * turn)};
}
template <class State, class T> __HIPSPV_RANDOM T finest(State &state, T type) { return uniform(state, type); }
__HIPSPV_RANDOM double finest(Philox &state, double) { return fineFraction(state); }
template <class State, class T> __HIPSPV_RANDOM Pair<T> normalPair(State &state, T type) {
  T size = finest(state, type);
  return polar(size, finest(state, type));
}

// For generators of which each word must give one number. The upper half mirrors the lower, which is the finer.
__HIPSPV_RANDOM float quantile(unsigned word, float) {
  return (word > 1u << 31 ? 1.4142135f : -1.4142135f) * erfcinvf(2 * fraction(word > 1u << 31 ? ~word : word, 0.0f));
}
__HIPSPV_RANDOM float quantile(Wide word, float) { return quantile(unsigned(word >> 32), 0.0f); }
__HIPSPV_RANDOM double quantile(unsigned word, double) {
  return (word > 1u << 31 ? M_SQRT2 : -M_SQRT2) * erfcinv((2.0 * (word > 1u << 31 ? ~word : word) + 1) * wordStep);
}
__HIPSPV_RANDOM double quantile(Wide word, double) {
  bool isUpper = word >> 11 > 1ull << 52;
  return (isUpper ? M_SQRT2 : -M_SQRT2) * erfcinv(2 * fraction(isUpper ? ~word : word, 0.0));
}

template <class T> struct Normal {
  T mean, deviation;
  bool isLogarithm;
  __HIPSPV_RANDOM T operator()(T standard) const { return isLogarithm ? T(exp(mean + deviation * standard)) : mean + deviation * standard; }
};

template <class State, class T> __HIPSPV_RANDOM T normalOrSpare(State &state, Normal<T> shape, int &kept, T &spare) {
  int kind = shape.isLogarithm ? 2 : 1;
  if (kept == kind) return kept = 0, spare;
  Pair<T> pair = normalPair(state, T());
  kept = kind, spare = shape(pair.y);
  return shape(pair.x);
}
template <class State> __HIPSPV_RANDOM float normal(State &state, Normal<float> shape) {
  return normalOrSpare(state, shape, state.spares.boxmuller_flag, state.spares.boxmuller_extra);
}
template <class State> __HIPSPV_RANDOM double normal(State &state, Normal<double> shape) {
  return normalOrSpare(state, shape, state.spares.boxmuller_flag_double, state.spares.boxmuller_extra_double);
}
template <class Word> __HIPSPV_RANDOM float normal(Sobol<Word> &state, Normal<float> shape) { return shape(quantile(state.next(), 0.0f)); }
template <class Word> __HIPSPV_RANDOM double normal(Sobol<Word> &state, Normal<double> shape) { return shape(quantile(state.next(), 0.0)); }

__HIPSPV_RANDOM unsigned poissonNear(double normal, double lambda) { return unsigned(sqrt(lambda) * normal + lambda + 0.5); }

// Rejection, under a curve whose integral is the square of a logistic function.
template <class State> __HIPSPV_RANDOM unsigned poissonByRejection(State &state, float lambda) {
  float slope = 1.4324803f / sqrtf(lambda - 0.12400979f) + 0.00025361075f, shift = 0.21096735f / sqrtf(lambda - 1.9738116f) + 0.94201734f;
  auto integral = [&](float count) {
    float denominator = 1 + expf(slope * (lambda - count) - shift);
    return 1 / (denominator * denominator);
  };
  while (true) {
    float count = floorf(lambda - (shift + logf(1 / sqrtf(uniform(state, 0.0f)) - 1)) / slope);
    float bound = 1.3f * (integral(count + 1) - integral(count)), height = bound * uniform(state, 0.0f);
    if (bound >= 1e-20f && count >= 0 && height < expf(count * logf(lambda) - lambda - float(lgamma(count + 1.0)))) return unsigned(count);
  }
}

template <class State> __HIPSPV_RANDOM unsigned poisson(State &state, double lambda) {
  if (lambda > 4000) return poissonNear(normal(state, Normal<double>{0, 1, false}), lambda);
  if (lambda >= 64) return poissonByRejection(state, float(lambda));
  unsigned count = 0;
  for (float product = expf(float(lambda)); (product *= uniform(state, 0.0f)) > 1;) count++;
  return count;
}

// By inversion. The first probability is too small for a double, so the sums start enlarged.
template <class Word> __HIPSPV_RANDOM unsigned poissonOfWord(Word word, double lambda) {
  if (lambda >= 1000) return poissonNear(quantile(word, 0.0), lambda);
  double term = exp(-lambda / 2), rest = (fraction(word, 0.0) - (sizeof word == 4 ? wordStep / 2 : doubleStep / 4)) / term;
  unsigned count = 0;
  for (double sum = term; sum < rest && sum + term > sum;) sum += term *= lambda / ++count;
  return count;
}
template <class Word> __HIPSPV_RANDOM unsigned poisson(Sobol<Word> &state, double lambda) { return poissonOfWord(state.next(), lambda); }

} // namespace __hipspv_random
