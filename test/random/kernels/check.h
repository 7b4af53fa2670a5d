// What every generated program starts with: the kernels' parameters, and the comparison of each
// kernel with its emulation.
#pragma once

typedef unsigned char u8;
typedef signed char i8;
typedef unsigned short u16;
typedef short i16;
typedef unsigned u32;
typedef int i32;
typedef unsigned long long u64;
typedef long long i64;

// A block's global memory. It starts as zero, and all of it is compared.
struct Memory {
  u64 results[1024];
  u32 slots[1024][2], signals[1024], plain_global[1024], volatile_global[1024];
};

// What all blocks update by atomics.
struct Totals {
  u64 wide;
  u32 byAdd[4], byMax[4], byOr[4], byXor[4], next_ticket, tickets;
};

struct Parameters {
  i8 small;
  u64 wide;
  u16 halves[3];
  i32 bits : 11;
  u32 words[3];
};

template <class Word> struct View {
  Word *words;
};

extern __shared__ u32 dynamic_shared[];

__host__ __device__ inline u64 digest(const Parameters &p) {
  return p.small + p.wide + p.halves[1] + p.bits + p.words[0] + p.words[1] + p.words[2];
}

// A shuffle that reads a lane which takes no part may give any value, so this converts none.
template <class T> __host__ __device__ u64 bits(T value) {
  u64 result = 0;
  memcpy(&result, &value, sizeof value);
  return result;
}

#ifndef __CUDA_ARCH__
#include "emulation.h"
#include <cstddef>
#include <unistd.h>

struct Launch {
  const char *name;
  void (*device)(Memory *, Totals *, const u32 *, Parameters, u32);
  decltype(device) host;
  dim3 grid, block;
  u32 dynamic_bytes, n;
};

struct Buffers {
  Memory memories[4];
  Totals totals;
  u32 in[64];
};

// Prints the kernel's name and its verdict.
inline bool check(const Launch &launch, unsigned seconds) {
  static Buffers expected, actual, *device;
  u32 n = launch.n;
  Parameters p = {-3, n * 0x9e3779b97f4a7c15ull, {1, u16(40000 + n), 3}, -700, {n, 5, 6}};
  memset(&expected, 0, sizeof expected);
  for (u32 i = 0; i < 64; i++) expected.in[i] = (i + n) * 2654435761u >> i % 5 * 6;

  printf("%s: ", launch.name), fflush(stdout);
  alarm(seconds);
  cudaError_t error = device ? cudaSuccess : cudaMalloc(&device, sizeof *device);
  if (!error) error = cudaMemcpy(device, &expected, sizeof expected, cudaMemcpyHostToDevice);
  if (!error) {
    launch.device<<<launch.grid, launch.block, launch.dynamic_bytes>>>(
        device->memories, &device->totals, device->in, p, n);
    error = cudaGetLastError();
  }
  if (!error) error = cudaMemcpy(&actual, device, sizeof actual, cudaMemcpyDeviceToHost);
  alarm(0);
  if (error) return printf("error, %s\n", cudaGetErrorName(error)), false;

  dim3 grid = launch.grid, block = launch.block;
  emulation::launch({grid.x, grid.y, grid.z}, {block.x, block.y, block.z},
                    [&] { launch.host(expected.memories, &expected.totals, expected.in, p, n); });
  const char *start = (char *)&expected, *end = start + sizeof expected;
  size_t at = std::mismatch(start, end, (char *)&actual).first - start;
  if (at == sizeof expected) return puts("right"), true;
  printf("wrong, first in block %zu at byte %zu\n", at / sizeof(Memory), at % sizeof(Memory));
  return false;
}

// The arguments are the seconds that a kernel may take, and the names of those to run. With none,
// all run. It stops at the first that is not right, which may have damaged the process.
inline int check_all(int count, char **arguments, std::vector<Launch> launches) {
  for (const Launch &launch : launches) {
    auto is_its_name = [&](const char *name) { return !strcmp(name, launch.name); };
    if (count > 2 && std::none_of(arguments + 2, arguments + count, is_its_name)) continue;
    if (!check(launch, count > 1 ? atoi(arguments[1]) : 0)) return 1;
  }
  return 0;
}
#endif
