// Every shuffle, vote and match over whole warps, in a block of two dimensions.
#include "device-results.h"

#ifdef __NVCC__
#define __shfl(...) __shfl_sync(all, __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(all, __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(all, __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(all, __VA_ARGS__)
#define __ballot(vote) __ballot_sync(all, vote)
#define __any(vote) __any_sync(all, vote)
#define __all(vote) __all_sync(all, vote)
#define __lane_id() (thread % 32u)
#endif

// `step` and `width` are the same across a block, and `pick` is any number at all.
#define RESULTS(X) \
  X(warpSize) X(__lane_id()) \
  X(__shfl(word, step)) X(__shfl(word, pick, width)) \
  X(__shfl_up(word, step)) X(__shfl_up(word, pick, width)) \
  X(__shfl_down(word, step)) X(__shfl_down(word, pick, width)) \
  X(__shfl_xor(word, step)) X(__shfl_xor(word, pick, width)) \
  X(__shfl_sync(all, bits, pick, width)) \
  X(__shfl_up_sync(all, (long long)bits, step, width)) \
  X(__shfl_down_sync(all, (double)word, step, width)) \
  X(__shfl_xor_sync(all, (float)word, step, width)) \
  X(__shfl_sync(all, (short)word, -step)) \
  X(__shfl_sync(all, (long)bits, 31)) \
  X(__ballot(word & 4)) X(__any(pick % 37 == 0)) X(__all(pick % 37)) \
  X(__ballot_sync(all, word < 0)) X(__any_sync(all, pick % 29 == 0)) X(__all_sync(all, pick % 29)) \
  X(__match_any_sync(all, word & 0x80000005)) X(__match_any_sync(all, bits >> 62 << 40)) \
  X(__match_all_sync(all, pick % 41 ? 1.5 : 2.5, &alike)) X(alike) \
  X(neighbours)

const int blocks = 36, threads = blocks * 64;

__global__ void kernel(const Bits *inputs, Bits *results) {
  const unsigned all = ~0u;
  int thread = threadIdx.y * blockDim.x + threadIdx.x, index = blockIdx.x * 64 + thread;
  Bits bits = inputs[index];
  int word = bits, pick = bits >> 32, step = blockIdx.x % 32, width = 32 >> blockIdx.x % 6, alike;

  __shared__ int words[64];
  words[thread] = word;
  __syncwarp();
  int neighbours = words[thread ^ 31];

  Recorder record = {results + index, threads};
  RESULTS(RECORD)
}

int main() {
  std::mt19937_64 random(1);
  std::vector<Bits> inputs(threads);
  for (Bits &input : inputs) input = random();
  std::vector<const char *> names = {RESULTS(NAME)};
  Bits *results = zeros<Bits>(names.size() * threads);
  kernel<<<blocks, dim3(32, 2)>>>(upload(inputs), results);
  show_digests(names, results, threads);
}
