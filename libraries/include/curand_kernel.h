/* Random numbers within a kernel. These functions work on the host too. */
#pragma once
#define CURAND_KERNEL_H_

#include "curand.h"

#ifdef __cplusplus
#include "hip/detail/random/distributions.h"

#define __CURAND_STATE(Name, Engine) typedef struct curandState##Name : __hipspv_random::Engine {} curandState##Name##_t;
__CURAND_STATE(XORWOW, Xorwow)
__CURAND_STATE(MRG32k3a, Mrg)
__CURAND_STATE(Philox4_32_10, Philox)
__CURAND_STATE(Sobol32, Sobol<unsigned>)
__CURAND_STATE(Sobol64, Sobol<unsigned long long>)
__CURAND_STATE(ScrambledSobol32, Sobol<unsigned>)
__CURAND_STATE(ScrambledSobol64, Sobol<unsigned long long>)
#undef __CURAND_STATE
typedef curandStateXORWOW curandState, curandState_t;

#define __CURAND_ANY(Engine, Word)                                                                                                        \
  __HIPSPV_RANDOM Word curand(__hipspv_random::Engine *state) { return state->next(); }                                                   \
  __HIPSPV_RANDOM float curand_uniform(__hipspv_random::Engine *state) { return uniform(*state, 0.0f); }                                  \
  __HIPSPV_RANDOM double curand_uniform_double(__hipspv_random::Engine *state) { return uniform(*state, 0.0); }                           \
  __HIPSPV_RANDOM unsigned curand_poisson(__hipspv_random::Engine *state, double lambda) { return poisson(*state, lambda); }              \
  __CURAND_NORMAL(Engine, float, ) __CURAND_NORMAL(Engine, double, _double)
#define __CURAND_NORMAL(Engine, T, suffix)                                                                                                \
  __HIPSPV_RANDOM T curand_normal##suffix(__hipspv_random::Engine *state) { return normal(*state, __hipspv_random::Normal<T>{0, 1, false}); } \
  __HIPSPV_RANDOM T curand_log_normal##suffix(__hipspv_random::Engine *state, T mean, T deviation) {                                      \
    return normal(*state, __hipspv_random::Normal<T>{mean, deviation, true});                                                             \
  }
#define __CURAND_PAIRS(Engine, T, suffix)                                                                                                 \
  __HIPSPV_RANDOM T##2 curand_normal2##suffix(__hipspv_random::Engine *state) {                                                           \
    __hipspv_random::Pair<T> pair = normalPair(*state, T());                                                                              \
    return make_##T##2(pair.x, pair.y);                                                                                                   \
  }                                                                                                                                       \
  __HIPSPV_RANDOM T##2 curand_log_normal2##suffix(__hipspv_random::Engine *state, T mean, T deviation) {                                  \
    __hipspv_random::Normal<T> shape = {mean, deviation, true};                                                                           \
    T##2 pair = curand_normal2##suffix(state);                                                                                            \
    return make_##T##2(shape(pair.x), shape(pair.y));                                                                                     \
  }
#define __CURAND_PSEUDO(Engine)                                                                                                           \
  __HIPSPV_RANDOM void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset, __hipspv_random::Engine *state) { \
    state->start(seed, subsequence, offset);                                                                                              \
  }                                                                                                                                       \
  __CURAND_ANY(Engine, unsigned) __CURAND_PAIRS(Engine, float, ) __CURAND_PAIRS(Engine, double, _double)
#define __CURAND_QUASI(Word)                                                                                                              \
  __HIPSPV_RANDOM void curand_init(const Word *directions, Word scramble, Word offset, __hipspv_random::Sobol<Word> *state) {             \
    state->start(directions, scramble, offset);                                                                                           \
  }                                                                                                                                       \
  __HIPSPV_RANDOM void curand_init(const Word *directions, Word offset, __hipspv_random::Sobol<Word> *state) { state->start(directions, 0, offset); } \
  __CURAND_ANY(Sobol<Word>, Word)
__CURAND_PSEUDO(Xorwow)
__CURAND_PSEUDO(Mrg)
__CURAND_PSEUDO(Philox)
__CURAND_QUASI(unsigned)
__CURAND_QUASI(unsigned long long)
#undef __CURAND_ANY
#undef __CURAND_NORMAL
#undef __CURAND_PAIRS
#undef __CURAND_PSEUDO
#undef __CURAND_QUASI

__HIPSPV_RANDOM uint4 curand_Philox4x32_10(uint4 counter, uint2 key) { return __hipspv_random::philox(counter, key); }
__HIPSPV_RANDOM uint4 curand4(__hipspv_random::Philox *state) { return state->nextFour(); }

__HIPSPV_RANDOM float4 curand_uniform4(__hipspv_random::Philox *state) {
  using __hipspv_random::fraction;
  uint4 words = state->nextFour();
  return make_float4(fraction(words.x, 0.0f), fraction(words.y, 0.0f), fraction(words.z, 0.0f), fraction(words.w, 0.0f));
}
__HIPSPV_RANDOM double2 curand_uniform2_double(__hipspv_random::Philox *state) {
  uint4 words = state->nextFour();
  return make_double2(__hipspv_random::fineFraction(words.x, words.y), __hipspv_random::fineFraction(words.z, words.w));
}
__HIPSPV_RANDOM float4 curand_normal4(__hipspv_random::Philox *state) {
  float4 even = curand_uniform4(state);
  __hipspv_random::Pair<float> first = __hipspv_random::polar(even.x, even.y), second = __hipspv_random::polar(even.z, even.w);
  return make_float4(first.x, first.y, second.x, second.y);
}
__HIPSPV_RANDOM float4 curand_log_normal4(__hipspv_random::Philox *state, float mean, float deviation) {
  __hipspv_random::Normal<float> shape = {mean, deviation, true};
  float4 values = curand_normal4(state);
  return make_float4(shape(values.x), shape(values.y), shape(values.z), shape(values.w));
}

#define __CURAND_TWO_PAIRS(call)                                                                                                          \
  {                                                                                                                                       \
    double2 first = call, second = call;                                                                                                  \
    return make_double4(first.x, first.y, second.x, second.y);                                                                            \
  }
__HIPSPV_RANDOM double4 curand_uniform4_double(__hipspv_random::Philox *state) __CURAND_TWO_PAIRS(curand_uniform2_double(state))
__HIPSPV_RANDOM double4 curand_normal4_double(__hipspv_random::Philox *state) __CURAND_TWO_PAIRS(curand_normal2_double(state))
__HIPSPV_RANDOM double4 curand_log_normal4_double(__hipspv_random::Philox *state, double mean, double deviation)
    __CURAND_TWO_PAIRS(curand_log_normal2_double(state, mean, deviation))
#undef __CURAND_TWO_PAIRS

__HIPSPV_RANDOM uint4 curand_poisson4(__hipspv_random::Philox *state, double lambda) {
  using __hipspv_random::poissonNear;
  if (lambda > 4000) {
    double4 values = curand_normal4_double(state);
    return make_uint4(poissonNear(values.x, lambda), poissonNear(values.y, lambda), poissonNear(values.z, lambda), poissonNear(values.w, lambda));
  }
  unsigned counts[4];
  for (unsigned &count : counts) count = poisson(*state, lambda);
  return make_uint4(counts[0], counts[1], counts[2], counts[3]);
}
#endif
