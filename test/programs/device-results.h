// For programs that record many named results per thread, and print a digest of each name's.
#pragma once
#include "case.h"
#include <cstring>
#include <random>

typedef unsigned long long Bits;

// Writes one thread's results, a row of `threads` values for each.
struct Recorder {
  Bits *next;
  int threads;
  template <class T> __host__ __device__ void operator()(T value) {
    Bits bits = 0;
    memcpy(&bits, &value, sizeof(T));
    *next = bits;
    next += threads;
  }
};
#define RECORD(...) record(__VA_ARGS__);
#define NAME(...) #__VA_ARGS__,

template <class T> std::vector<T> download(const T *device, size_t count) {
  finish();
  std::vector<T> host(count);
  CHECK(hipMemcpy(host.data(), device, count * sizeof(T), hipMemcpyDeviceToHost));
  return host;
}

inline void show_digests(const std::vector<const char *> &names, const Bits *device, int threads) {
  std::vector<Bits> results = download(device, names.size() * threads);
  for (size_t row = 0; row < names.size(); row++) {
    Bits digest = 0;
    for (int i = 0; i < threads; i++) {
      digest = (digest + results[row * threads + i] + 1) * 0x9e3779b97f4a7c15;
      digest ^= digest >> 32;
    }
    printf("%08x %s\n", unsigned(digest), names[row]);
  }
}
