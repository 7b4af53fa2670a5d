// Calls through pointers, beside a switch on a tag.
#include "compare.h"

constexpr int THREADS = 1 << 16, STEPS = 200;

__device__ unsigned add(unsigned x) { return x + 12345; }
__device__ unsigned scale(unsigned x) { return x * 69069 + 1; }
__device__ unsigned fold(unsigned x) { return x ^ x >> 7; }
__device__ unsigned flip(unsigned x) { return ~x << 3 | x >> 29; }
__device__ unsigned (*table[])(unsigned) = {add, scale, fold, flip};

struct Step { __device__ virtual unsigned apply(unsigned x) const = 0; };
template <unsigned (*F)(unsigned)> struct StepOf : Step {
  __device__ unsigned apply(unsigned x) const override { return F(x); }
};

template <class Apply> __device__ void walk(int *out, Apply apply) {
  unsigned index = blockIdx.x * blockDim.x + threadIdx.x, x = index;
  for (int step = 0; step < STEPS; step++) x = apply((blockIdx.x + step) % 4, x);
  out[index] = x;
}

__global__ void by_pointer(int *out) {
  walk(out, [](int tag, unsigned x) { return table[tag](x); });
}
__global__ void by_virtual_call(int *out) {
  StepOf<add> a; StepOf<scale> b; StepOf<fold> c; StepOf<flip> d;
  const Step *steps[] = {&a, &b, &c, &d};
  walk(out, [&](int tag, unsigned x) { return steps[tag]->apply(x); });
}
__global__ void by_switch(int *out) {
  walk(out, [](int tag, unsigned x) {
    switch (tag) {
    case 0: return add(x);
    case 1: return scale(x);
    case 2: return fold(x);
    default: return flip(x);
    }
  });
}

int main() {
  auto with_switch = [](int *out) { by_switch<<<THREADS / 256, 256>>>(out); };
  compare("Function pointer / switch", THREADS, [](int *out) { by_pointer<<<THREADS / 256, 256>>>(out); }, with_switch);
  compare("Virtual call / switch", THREADS, [](int *out) { by_virtual_call<<<THREADS / 256, 256>>>(out); }, with_switch);
}
