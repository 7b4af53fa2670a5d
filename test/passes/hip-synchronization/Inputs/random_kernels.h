// What the programs of random_kernels.py share.
#pragma once
#include "../../../programs/device-results.h"

#define STATE unsigned &v, unsigned &w, unsigned t, unsigned *cells, unsigned three

__device__ inline void mix(unsigned &v, unsigned &w, unsigned x) {
  unsigned old = v;
  v = w * 31 + x;
  w = old ^ old >> 7;
}

// Two groups of lanes shuffle at once, each under its own mask.
__device__ inline unsigned of_last_alike(unsigned v, bool side) {
  unsigned present = __activemask(), chosen = __ballot_sync(present, side);
  unsigned alike = side ? chosen : present & ~chosen;
  return __shfl_sync(alike, v, 31 - __clz(alike));
}

int failures;

#define CHECK_KERNEL(kernel, width, height, ...) \
  { \
    unsigned *out = zeros<unsigned>(width * height); \
    kernel<<<1, dim3(width, height)>>>(out, 3); \
    if (download(out, width * height) != std::vector<unsigned>{__VA_ARGS__}) \
      failures++, printf(#kernel " is wrong\n"); \
  }
