// Functions and kernels that are named like OpenCL's built-ins are still the program's own.
#include "case.h"

NOINLINE int rotate(int a, int b) { return 10 * a + b; }
NOINLINE float step(float a, float b) { return a + b; }
NOINLINE int convert_int(float x) { return 2 * x; }
NOINLINE void barrier(unsigned *count) { ++*count; }
NOINLINE unsigned atomic_inc(unsigned *value) { return *value + 5; }

__global__ void dot(int *out) {
  unsigned count = 1;
  barrier(&count);
  out[0] = rotate(3, 4), out[1] = step(5, 6), out[2] = convert_int(7), out[3] = atomic_inc(&count);
}
__global__ void select(int *out, int a, int b) { out[0] = a - b; }
__global__ void prefetch(int *out, unsigned long n) { out[1] = n; }
extern "C" __global__ void normalize(int *out) { out[2] = 99; }

int main() {
  int *out = zeros<int>(4);
  dot<<<1, 1>>>(out);
  show(out, 4);
  select<<<1, 1>>>(out, 9, 4);
  prefetch<<<1, 1>>>(out, 8);
  normalize<<<1, 1>>>(out);
  show(out, 4);
}
