// Threads write their own copies of seeded parameters: vectors, closures, states and large structs.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// RUN: hipcc -O0 -I%S/../../programs %s -o %t && %intel %t | FileCheck %s
// CHECK-COUNT-4: {{^}}0 differ
#include "case.h"
#include <random>

constexpr int THREADS = 96;

struct State {
  unsigned words[5];
  __host__ __device__ __attribute__((noinline)) unsigned operator()(unsigned t) {
    return words[t % 5] += words[(t + 1) % 5] ^ t;
  }
};
struct Large {
  unsigned words[900];
  __host__ __device__ unsigned operator()(unsigned t) { return words[t % 3] += words[899] + t; }
};
struct Vector {
  uint4 value;
  __host__ __device__ unsigned operator()(unsigned t) { return (&value.x)[t % 4] *= t | 1; }
};

template <class Step> __global__ void twice(unsigned *out, Step step) {
  unsigned t = blockIdx.x * blockDim.x + threadIdx.x, first = step(t);
  __syncthreads();
  out[t] = first + step(t);
}

template <class Step> void compare(Step step) {
  std::vector<unsigned> out(THREADS);
  unsigned *device = zeros<unsigned>(THREADS);
  twice<<<2, THREADS / 2>>>(device, step);
  CHECK(hipMemcpy(out.data(), device, 4 * THREADS, hipMemcpyDeviceToHost));
  int wrong = 0;
  for (unsigned t = 0; t < THREADS; t++) {
    Step own = step;
    unsigned first = own(t);
    wrong += out[t] != first + own(t);
  }
  printf("%d differ\n", wrong);
}

template <class Step> Step seeded() {
  std::mt19937 random(sizeof(Step));
  Step step;
  for (size_t i = 0; i < sizeof step; i++) reinterpret_cast<char *>(&step)[i] = random();
  return step;
}

int main() {
  compare(seeded<State>()), compare(seeded<Large>()), compare(seeded<Vector>());
  compare([state = seeded<State>()] __host__ __device__(unsigned t) mutable { return state(t) + state(t + 2); });
}
