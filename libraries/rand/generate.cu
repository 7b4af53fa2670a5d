// Which number goes where. Each generator's order is that of NVIDIA's library.
#include "generator.h"

#include <memory>

namespace {

constexpr Index maxSequences = 81920, philoxSequences = 65536, maxTwisters = std::size(twisterParameters), twisterRun = 256;

Index sequencesOf(const Generator &generator) {
  bool isLegacy = generator.ordering == CURAND_ORDERING_PSEUDO_LEGACY;
  if (generator.type == CURAND_RNG_PSEUDO_MTGP32) return isLegacy ? 64 : maxTwisters;
  return generator.type == CURAND_RNG_PSEUDO_MRG32K3A && !isLegacy ? maxSequences : 4096;
}

template <class State> void startSequences(Generator &generator) {
  Index count = sequencesOf(generator);
  generator.forEach(count, 1, [count, states = generator.memory<State>(), seed = generator.seed, offset = generator.offset] __host__ __device__(Index i, Index) {
    State state;
    state.start(seed, i, offset / count + (Wide(i) < offset % count));
    states[i] = state;
  });
}

// A sequence's state is the count of the blocks that it has given.
void startCounters(Generator &generator) {
  if (generator.restart) generator.offset = generator.restart;
  generator.forEach(philoxSequences, 1, [counters = generator.memory<Wide>(), turns = generator.offset / 4] __host__ __device__(Index i, Index) {
    counters[i] = turns / philoxSequences + (Wide(i) < turns % philoxSequences);
  });
}

void prepare(Generator &generator) {
  if (generator.isReady) return;
  if (generator.type == CURAND_RNG_PSEUDO_XORWOW) startSequences<Xorwow>(generator);
  if (generator.type == CURAND_RNG_PSEUDO_MRG32K3A) startSequences<Mrg>(generator);
  if (generator.type == CURAND_RNG_PSEUDO_PHILOX4_32_10) startCounters(generator);
  if (generator.type == CURAND_RNG_PSEUDO_MTGP32) {
    std::vector<Twister> twisters(maxTwisters);
    for (Index i = 0; i < maxTwisters; i++) twisters[i].start(twisterParameters[i], (generator.seed ^ generator.seed >> 32) + i + 1);
    generator.load(twisters.data(), maxTwisters * sizeof(Twister));
    generator.offset = 0;
  }
  generator.isReady = true;
}

// The sequences take turns, with one draw each.
template <class State, class Shape> void takeTurns(Generator &generator, Shape shape, typename Shape::Result *output, Index count) {
  require(count % Shape::width == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  Index sequences = sequencesOf(generator), first = generator.offset % sequences, draws = count / Shape::width;
  generator.forEach(std::min(sequences, draws), 1, [=, states = generator.memory<State>()] __host__ __device__(Index turn, Index) {
    State &kept = states[turn + first - (turn + first < sequences ? 0 : sequences)], state = kept;
    for (Index draw = turn; draw < draws; draw += sequences) shape.draw(state, output + draw * Shape::width);
    kept = state;
  });
  generator.offset += draws;
}

// The sequences take turns, with four numbers each. One whose turn is cut short does not move on.
template <class Shape> void countUp(Generator &generator, Shape shape, typename Shape::Result *output, Index count) {
  Index skipped = generator.offset % 4, first = generator.offset / 4 % philoxSequences, turns = partsOf(skipped + count, 4);
  generator.forEach(std::min(turns, philoxSequences), 1, [=, seed = generator.seed, counters = generator.memory<Wide>()] __host__ __device__(Index turn, Index) {
    Index sequence = (first + turn) % philoxSequences;
    Wide counter = counters[sequence];
    for (; turn < turns; turn += philoxSequences) {
      typename Shape::Result results[4];
      Philox state;
      state.start(seed, sequence, 4 * counter);
#pragma unroll
      for (int i = 0; i < 4; i += Shape::width) shape.draw(state, results + i);
#pragma unroll
      for (int i = 0; i < 4; i++)
        if (Index place = 4 * turn + i - skipped; place >= 0 && place < count) output[place] = results[i];
      if (4 * turn + 4 - skipped <= count) counter += sizeof *results / 4;
    }
    counters[sequence] = counter;
  });
  generator.offset += count, generator.restart += (skipped + count) / 4;
}

// The twisters take turns, with a run each.
template <class Shape> void twist(Generator &generator, Shape shape, typename Shape::Result *output, Index count) {
  Index twisters = sequencesOf(generator), round = twisters * twisterRun, skipped = generator.offset % round;
  generator.forEach(twisters, 1, [=, states = generator.memory<Twister>()] __host__ __device__(Index i, Index) {
    for (Index start = i * twisterRun - skipped; start < count; start += round)
      for (Index place = start < 0 ? 0 : start; place < start + twisterRun && place < count; place++) output[place] = shape.of(states[i].next());
  });
  generator.offset += count;
}

// Each dimension's numbers lie together.
template <class Word, class Shape> void spread(Generator &generator, Shape shape, typename Shape::Result *output, Index count) {
  require(count % generator.dimensions == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  Index points = count / generator.dimensions;
  generator.forEach(points, generator.dimensions, [=, directions = generator.memory<Word>(), first = generator.offset] __host__ __device__(Index point, Index dimension) {
    output[dimension * points + point] = shape.of(Sobol<Word>::point(directions + dimension * Sobol<Word>::bits, first + point));
  });
  generator.offset += points;
}

void setDimensions(Generator &generator, unsigned dimensions) {
  bool isLong = generator.type == CURAND_RNG_QUASI_SOBOL64;
  size_t bytes = dimensions * (isLong ? sizeof(curandDirectionVectors64_t) : sizeof(curandDirectionVectors32_t));
  generator.reserve(bytes);
  generator.load(isLong ? static_cast<void *>(sobolDirections) : shortSobolDirections(), bytes);
  generator.dimensions = dimensions;
}

curandStatus_t entry(auto body) { return guarded(CURAND_STATUS_ALLOCATION_FAILED, CURAND_STATUS_LAUNCH_FAILURE, body); }
curandStatus_t entry(curandGenerator_t generator, auto body) { return generator ? entry(body) : CURAND_STATUS_NOT_INITIALIZED; }

template <class Shape> curandStatus_t generate(curandGenerator_t generator, Shape shape, typename Shape::Result *output, size_t count) {
  return entry(generator, [&] {
    constexpr bool wantsLong = std::is_same_v<Shape, Words<Wide>>, wantsShort = std::is_same_v<Shape, Words<unsigned>>;
    require(generator->type == CURAND_RNG_QUASI_SOBOL64 ? !wantsShort : !wantsLong, CURAND_STATUS_TYPE_ERROR);
    require(count <= INT64_MAX / 16 && (output || !count), CURAND_STATUS_OUT_OF_RANGE);
    prepare(*generator);
    if constexpr (!wantsShort)
      if (generator->type == CURAND_RNG_QUASI_SOBOL64) spread<Wide>(*generator, shape, output, count);
    if constexpr (!wantsLong) {
      if (generator->type == CURAND_RNG_PSEUDO_XORWOW) takeTurns<Xorwow>(*generator, shape, output, count);
      if (generator->type == CURAND_RNG_PSEUDO_MRG32K3A) takeTurns<Mrg>(*generator, shape, output, count);
      if (generator->type == CURAND_RNG_PSEUDO_PHILOX4_32_10) countUp(*generator, shape, output, count);
      if (generator->type == CURAND_RNG_PSEUDO_MTGP32) twist(*generator, shape, output, count);
      if (generator->type == CURAND_RNG_QUASI_SOBOL32) spread<unsigned>(*generator, shape, output, count);
    }
  });
}

curandStatus_t create(curandGenerator_t *place, curandRngType_t type, bool isOnHost) {
  return guarded(CURAND_STATUS_ALLOCATION_FAILED, CURAND_STATUS_INITIALIZATION_FAILED, [&] {
    require(place, CURAND_STATUS_NOT_INITIALIZED);
    if (type == CURAND_RNG_PSEUDO_DEFAULT) type = CURAND_RNG_PSEUDO_XORWOW;
    if (type == CURAND_RNG_QUASI_DEFAULT) type = CURAND_RNG_QUASI_SOBOL32;
    std::unique_ptr<Generator> generator(new Generator{type, isOnHost});
    switch (type) {
    case CURAND_RNG_PSEUDO_XORWOW: generator->reserve(sequencesOf(*generator) * sizeof(Xorwow)); break;
    case CURAND_RNG_PSEUDO_MRG32K3A: generator->reserve(maxSequences * sizeof(Mrg)); break;
    case CURAND_RNG_PSEUDO_MTGP32: generator->reserve(maxTwisters * sizeof(Twister)); break;
    case CURAND_RNG_PSEUDO_PHILOX4_32_10: generator->reserve(philoxSequences * sizeof(Wide)); break;
    case CURAND_RNG_QUASI_SOBOL32:
    case CURAND_RNG_QUASI_SOBOL64: setDimensions(*generator, 1); break;
    default: throw Refusal{CURAND_STATUS_TYPE_ERROR};
    }
    *place = generator.release();
  });
}

template <class T> void change(Generator &generator, T &setting, T value) {
  generator.isReady &= setting == value;
  setting = value;
}

} // namespace

curandDirectionVectors32_t *shortSobolDirections() {
  static curandDirectionVectors32_t directions[sobolDimensions];
  static auto *filled = [] {
    for (unsigned i = 0; i < 32 * sobolDimensions; i++) directions[i / 32][i % 32] = sobolDirections[i / 32][i % 32] >> 32;
    return directions;
  }();
  return filled;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) { return create(generator, type, false); }
curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) { return create(generator, type, true); }
curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  return entry(generator, [&] { delete generator; });
}
curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return entry(generator, [&] { prepare(*generator); });
}
curandStatus_t curandGetVersion(int *version) {
  return entry([&] { require(version, CURAND_STATUS_OUT_OF_RANGE), *version = CURAND_VERSION; });
}
curandStatus_t curandGetProperty(libraryPropertyType part, int *value) {
  return entry([&] { require(versionPart(part, value, {CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH}), CURAND_STATUS_OUT_OF_RANGE); });
}
curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return entry(generator, [&] { generator->stream = stream; });
}
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, Wide seed) {
  return entry(generator, [&] { require(!generator->isQuasi(), CURAND_STATUS_TYPE_ERROR), change(*generator, generator->seed, seed); });
}
curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, Wide offset) {
  return entry(generator, [&] {
    require(generator->type != CURAND_RNG_PSEUDO_MTGP32, CURAND_STATUS_TYPE_ERROR);
    generator->offset = generator->restart = offset, generator->isReady = false;
  });
}
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
  return entry(generator, [&] {
    bool isPseudo = ordering == CURAND_ORDERING_PSEUDO_BEST || ordering == CURAND_ORDERING_PSEUDO_DEFAULT || ordering == CURAND_ORDERING_PSEUDO_LEGACY ||
                    (ordering == CURAND_ORDERING_PSEUDO_DYNAMIC && !generator->isOnHost);
    require(generator->isQuasi() ? ordering == CURAND_ORDERING_QUASI_DEFAULT : isPseudo, CURAND_STATUS_OUT_OF_RANGE);
    change(*generator, generator->ordering, ordering);
  });
}
curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator, unsigned dimensions) {
  return entry(generator, [&] {
    require(generator->isQuasi(), CURAND_STATUS_TYPE_ERROR);
    require(dimensions >= 1 && dimensions <= sobolDimensions, CURAND_STATUS_OUT_OF_RANGE);
    setDimensions(*generator, dimensions);
  });
}
curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t **vectors, curandDirectionVectorSet_t set) {
  return entry([&] { require(vectors && set == CURAND_DIRECTION_VECTORS_32_JOEKUO6, CURAND_STATUS_OUT_OF_RANGE), *vectors = shortSobolDirections(); });
}
curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t **vectors, curandDirectionVectorSet_t set) {
  return entry([&] { require(vectors && set == CURAND_DIRECTION_VECTORS_64_JOEKUO6, CURAND_STATUS_OUT_OF_RANGE), *vectors = sobolDirections; });
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *output, size_t count) { return generate(generator, Words<unsigned>{}, output, count); }
curandStatus_t curandGenerateLongLong(curandGenerator_t generator, Wide *output, size_t count) { return generate(generator, Words<Wide>{}, output, count); }
curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned *output, size_t count, double lambda) {
  return lambda > 0 && lambda <= 400000 ? generate(generator, Poisson{lambda}, output, count) : CURAND_STATUS_OUT_OF_RANGE;
}

#define OF_TYPE(T, Name)                                                                                                                  \
  curandStatus_t curandGenerateUniform##Name(curandGenerator_t generator, T *output, size_t count) {                                      \
    return generate(generator, Uniform<T>{}, output, count);                                                                              \
  }                                                                                                                                       \
  curandStatus_t curandGenerateNormal##Name(curandGenerator_t generator, T *output, size_t count, T mean, T deviation) {                  \
    return generate(generator, Gaussian<T>{{mean, deviation, false}}, output, count);                                                     \
  }                                                                                                                                       \
  curandStatus_t curandGenerateLogNormal##Name(curandGenerator_t generator, T *output, size_t count, T mean, T deviation) {               \
    return generate(generator, Gaussian<T>{{mean, deviation, true}}, output, count);                                                      \
  }
OF_TYPE(float, )
OF_TYPE(double, Double)
