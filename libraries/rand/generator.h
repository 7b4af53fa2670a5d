// A generator of the host API, and the distributions that it is asked for.
#pragma once

#include "../common/kernels.h"
#include "twister_parameters.h"

#include <curand_kernel.h>

#include <cstring>

using namespace __hipspv_random;

constexpr unsigned sobolDimensions = 20000;
extern "C" curandDirectionVectors64_t sobolDirections[sobolDimensions];
curandDirectionVectors32_t *shortSobolDirections();

// Saito and Matsumoto's Mersenne Twister for GPUs.
struct Twister {
  static constexpr unsigned words = 351, ring = 512;
  TwisterParameters parameters;
  unsigned place, state[ring];

  void start(const TwisterParameters &given, unsigned seed) {
    parameters = given, place = 0;
    unsigned hidden = given.recursion[2] ^ given.recursion[3] << 16, filler = hidden + (hidden >> 16);
    std::fill_n(state, ring, ((filler + (filler >> 8)) & 0xff) * 0x01010101u);
    state[0] = seed, state[1] = hidden;
    for (unsigned i = 1; i < words; i++) state[i] ^= 1812433253u * (state[i - 1] ^ state[i - 1] >> 30) + i;
  }
  BOTH static unsigned times(unsigned bits, const unsigned (&rows)[4]) {
    return (bits & 1 ? rows[0] : 0) ^ (bits & 2 ? rows[1] : 0) ^ (bits & 4 ? rows[2] : 0) ^ (bits & 8 ? rows[3] : 0);
  }
  BOTH unsigned next() {
    auto at = [&](unsigned ahead) -> unsigned & { return state[(place + ahead) % ring]; };
    unsigned mixed = (at(0) & 0xfff80000) ^ at(1);
    mixed ^= mixed << parameters.leftShift ^ at(parameters.pick) >> parameters.rightShift;
    unsigned newest = at(words) = mixed ^ times(mixed, parameters.recursion), helper = at(parameters.pick - 1);
    helper ^= helper >> 16, place++;
    return newest ^ times(helper ^ helper >> 8, parameters.tempering);
  }
};

struct curandGenerator_st {
  curandRngType_t type;
  bool isOnHost;
  cudaStream_t stream = nullptr;
  Wide seed = 0, offset = 0;
  // Where Philox goes on after a change of seed. NVIDIA's adds only one for each four numbers.
  Wide restart = 0;
  curandOrdering_t ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
  unsigned dimensions = 1;
  // The states, or Sobol's directions, are those of the settings above.
  bool isReady = false;
  Kept<char> onDevice{};
  std::vector<char> onHost{};

  bool isQuasi() const { return type >= CURAND_RNG_QUASI_DEFAULT; }
  template <class T> T *memory() { return reinterpret_cast<T *>(isOnHost ? onHost.data() : onDevice.get()); }
  void reserve(size_t bytes) { isOnHost ? onHost.resize(bytes) : onDevice.resize(bytes); }
  void load(const void *contents, size_t bytes) {
    if (isOnHost) std::memcpy(onHost.data(), contents, bytes);
    else copyAndWait(stream, onDevice.get(), contents, bytes);
  }
  // Runs `body(index, other)` where the results are wanted.
  void forEach(Index count, Index others, auto body) {
    if (!isOnHost) return each(stream, count, others, 1, [=] __device__(Index index, Index other, Index) { body(index, other); });
    for (Index other = 0; other < others; other++)
      for (Index index = 0; index < count; index++) body(index, other);
  }
};
using Generator = curandGenerator_st;

// A distribution makes one number of a word, or `width` numbers of what it draws from a state.
template <class T> struct Words {
  using Result = T;
  static constexpr int width = 1;
  BOTH T of(auto word) const { return word; }
  BOTH void draw(auto &state, T *results) const { *results = state.next(); }
};

template <class T> struct Uniform {
  using Result = T;
  static constexpr int width = 1;
  BOTH T of(auto word) const { return fraction(word, T()); }
  BOTH void draw(auto &state, T *results) const { *results = finest(state, T()); }
};

template <class T> struct Gaussian {
  using Result = T;
  static constexpr int width = 2;
  Normal<T> shape;
  BOTH T of(auto word) const { return shape(quantile(word, T())); }
  BOTH void draw(auto &state, T *results) const {
    Pair<T> pair = normalPair(state, T());
    results[0] = shape(pair.x), results[1] = shape(pair.y);
  }
};

struct Poisson {
  using Result = unsigned;
  static constexpr int width = 1;
  double lambda;
  BOTH unsigned of(auto word) const { return poissonOfWord(word, lambda); }
  BOTH void draw(auto &state, unsigned *results) const { *results = of(state.next()); }
};
