// For programs that run many kernels, each of which writes one word for each thread.
#pragma once
#include "device-results.h"

__device__ inline int thread_index() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

// The word of thread `t`; it stays zero if the thread never writes it.
#define RESULT out[blockIdx.x * blockDim.x * blockDim.y * blockDim.z + t]

// Runs three blocks, and prints a digest and a few of the results.
#define RUN(kernel, block, ...) \
  do { \
    dim3 shape = block; \
    int count = 3 * shape.x * shape.y * shape.z; \
    unsigned *out = zeros<unsigned>(count), digest = 0; \
    kernel<<<3, shape, 1024>>>(out, __VA_ARGS__); \
    std::vector<unsigned> words = download(out, count); \
    for (unsigned word : words) digest = (digest ^ digest >> 15) * 0x9e3779b1 + word; \
    printf("%s %ux%ux%u: %08x, %x %x %x\n", #kernel, shape.x, shape.y, shape.z, digest, words[1], \
           words[count / 2], words[count - 1]); \
  } while (0)
