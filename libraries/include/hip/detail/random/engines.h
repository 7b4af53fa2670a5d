// The generators behind curand_kernel.h. Each state has `start`, `next` and `skip`.
#pragma once

#include "jumps.h"

#define __HIPSPV_RANDOM inline __host__ __device__

namespace __hipspv_random {

typedef unsigned long long Wide;

// Normal numbers come in pairs, so a state keeps the second of each type.
struct Spares {
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
};

// Marsaglia's xorshift of five words, plus a counter.
struct Xorwow {
  unsigned d, v[5];
  Spares spares;

  __HIPSPV_RANDOM void start(Wide seed, Wide subsequence, Wide offset) {
    unsigned low = 1099087573u * (unsigned(seed) ^ 0xaad26b49u), high = 2591861531u * (unsigned(seed >> 32) ^ 0xf7dcefddu);
    *this = Xorwow{6615241 + low + high, {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}, {}};
    skipSequences(subsequence), skip(offset);
  }
  __HIPSPV_RANDOM unsigned next() { return shift() + (d += 362437); }
  __HIPSPV_RANDOM void skip(Wide count) { jump(count, 0), d += 362437 * unsigned(count); }
  __HIPSPV_RANDOM void skipSequences(Wide count) { jump(count, 67); }

  __HIPSPV_RANDOM unsigned shift() {
    unsigned oldest = v[0] ^ v[0] >> 2, newest = v[4] ^ v[4] << 4 ^ oldest ^ oldest << 1;
    v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = v[4];
    return v[4] = newest;
  }
  // The state 2^power shifts on is a sum of some of the next 160, which a polynomial selects.
  __HIPSPV_RANDOM void jump(Wide count, int power) {
    static constexpr unsigned polynomials[][5] = __HIPSPV_XORWOW_JUMPS;
    for (; count; count >>= 1, power++) {
      if (count % 2 == 0) continue;
      unsigned sum[5] = {};
      for (int term = 0; term < 160; term++, shift()) {
        unsigned mask = 0 - (polynomials[power][term / 32] >> term % 32 & 1);
        for (int i = 0; i < 5; i++) sum[i] ^= v[i] & mask;
      }
      for (int i = 0; i < 5; i++) v[i] = sum[i];
    }
  }
};

// L'Ecuyer's pair of recurrences.
struct Mrg {
  unsigned s1[3], s2[3];
  Spares spares;

  static constexpr unsigned first = 4294967087u, second = 4294944443u;

  // The moduli lie just below 2^32, which spares a division.
  __HIPSPV_RANDOM static unsigned reduced(Wide value, unsigned modulus) {
    for (int round = 0; round < 2; round++) value = (value >> 32) * (0 - modulus) + unsigned(value);
    return unsigned(value >= modulus ? value - modulus : value);
  }
  __HIPSPV_RANDOM void start(Wide seed, Wide subsequence, Wide offset) {
    Wide low = 12345ull * (seed ? unsigned(seed) ^ 0x55555555u : 1), high = 12345ull * (seed ? unsigned(seed >> 32) ^ 0xaaaaaaaau : 1);
    *this = Mrg{{reduced(low, first), reduced(high, first), reduced(low, first)}, {reduced(high, second), reduced(low, second), reduced(high, second)}, {}};
    jump(subsequence, 76), skip(offset);
  }
  // From 1 to the first modulus.
  __HIPSPV_RANDOM unsigned step() {
    unsigned a = reduced(1403580ull * s1[1] + 810728ull * (first - s1[0]), first);
    unsigned b = reduced(527612ull * s2[2] + 1370589ull * (second - s2[0]), second);
    s1[0] = s1[1], s1[1] = s1[2], s1[2] = a, s2[0] = s2[1], s2[1] = s2[2], s2[2] = b;
    return a - b + (a > b ? 0 : first);
  }
  __HIPSPV_RANDOM unsigned next() { return unsigned(step() * 1.000000048662); }
  __HIPSPV_RANDOM void skip(Wide count) { jump(count, 0); }
  __HIPSPV_RANDOM void skipSequences(Wide count) { jump(count, 127); }

  __HIPSPV_RANDOM static void transform(unsigned (&state)[3], const unsigned (&matrix)[9], unsigned modulus) {
    Wide sums[3] = {};
    for (int i = 0; i < 9; i++) sums[i / 3] += reduced(Wide(matrix[i]) * state[i % 3], modulus);
    for (int i = 0; i < 3; i++) state[i] = reduced(sums[i], modulus);
  }
  __HIPSPV_RANDOM void jump(Wide count, int power) {
    static constexpr unsigned matrices[][2][9] = __HIPSPV_MRG_JUMPS;
    for (; count; count >>= 1, power++)
      if (count % 2) transform(s1, matrices[power][0], first), transform(s2, matrices[power][1], second);
  }
};

__HIPSPV_RANDOM uint4 philox(uint4 counter, uint2 key) {
  for (int round = 0; round < 10; round++, key.x += 0x9e3779b9u, key.y += 0xbb67ae85u) {
    Wide left = 0xd2511f53ull * counter.x, right = 0xcd9e8d57ull * counter.z;
    counter = make_uint4(unsigned(right >> 32) ^ counter.y ^ key.x, unsigned(right), unsigned(left >> 32) ^ counter.w ^ key.y, unsigned(left));
  }
  return counter;
}

// Salmon's Philox, with ten rounds. Programs read these fields by their names.
struct Philox {
  uint4 ctr, output;
  uint2 key;
  unsigned STATE;
  Spares spares;

  __HIPSPV_RANDOM void start(Wide seed, Wide subsequence, Wide offset) {
    ctr = make_uint4(0, 0, unsigned(subsequence), unsigned(subsequence >> 32)), key = make_uint2(unsigned(seed), unsigned(seed >> 32));
    STATE = 0, spares = Spares();
    skip(offset);
  }
  __HIPSPV_RANDOM static unsigned word(uint4 words, unsigned place) { return place == 0 ? words.x : place == 1 ? words.y : place == 2 ? words.z : words.w; }
  __HIPSPV_RANDOM unsigned next() {
    unsigned value = word(output, STATE);
    if (++STATE == 4) STATE = 0, advance(1, 0);
    return value;
  }
  __HIPSPV_RANDOM uint4 nextFour() {
    uint4 held = output;
    advance(1, 0);
    auto at = [&](unsigned place) { return word(place < 4 ? held : output, place % 4); };
    return make_uint4(at(STATE), at(STATE + 1), at(STATE + 2), at(STATE + 3));
  }
  __HIPSPV_RANDOM void skip(Wide count) {
    STATE += count % 4;
    advance(count / 4 + STATE / 4, 0);
    STATE %= 4;
  }
  __HIPSPV_RANDOM void skipSequences(Wide count) { advance(0, count); }

  __HIPSPV_RANDOM void advance(Wide blocks, Wide sequences) {
    Wide low = (Wide(ctr.y) << 32 | ctr.x) + blocks, high = (Wide(ctr.w) << 32 | ctr.z) + sequences + (low < blocks);
    ctr = make_uint4(unsigned(low), unsigned(low >> 32), unsigned(high), unsigned(high >> 32));
    output = philox(ctr, key);
  }
};

// One dimension of Sobol's sequence, in the order of Gray's code.
template <class Word> struct Sobol {
  static constexpr int bits = 8 * sizeof(Word);
  Word i, x, c, direction_vectors[bits];

  __HIPSPV_RANDOM static Word point(const Word *directions, Word index) {
    Word value = 0;
    for (Word code = index ^ index >> 1; code; code >>= 1, directions++) value ^= code % 2 ? *directions : 0;
    return value;
  }
  __HIPSPV_RANDOM void start(const Word *directions, Word scramble, Word offset) {
    for (int bit = 0; bit < bits; bit++) direction_vectors[bit] = directions[bit];
    i = 0, c = scramble, skip(offset);
  }
  __HIPSPV_RANDOM Word next() {
    Word value = x;
    x ^= direction_vectors[++i ? __builtin_ctzll(i) : bits - 1];
    return value;
  }
  __HIPSPV_RANDOM void skip(Wide count) { x = c ^ point(direction_vectors, i += Word(count)); }
};

} // namespace __hipspv_random

// cuRAND and hipRAND share these names.
template <class State> __HIPSPV_RANDOM void skipahead(unsigned long long count, State *state) { state->skip(count); }
template <class State> __HIPSPV_RANDOM void skipahead_sequence(unsigned long long count, State *state) { state->skipSequences(count); }
__HIPSPV_RANDOM void skipahead_subsequence(unsigned long long count, __hipspv_random::Mrg *state) { state->jump(count, 76); }
