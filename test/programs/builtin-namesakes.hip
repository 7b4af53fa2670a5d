// A program's own function stays its own when OpenCL has a built-in of the same name.
#include "case.h"

__device__ __noinline__ float mix(float a, float b, float c) { return a + b + c; }
__device__ __noinline__ float step(float a, float b) { return a - b; }
__device__ __noinline__ int rotate(int a, int b) { return a * b; }

__global__ void k(int *out, int n) { out[0] = mix(n, 2, 3), out[1] = step(n, 2), out[2] = rotate(n, 3); }
int main() { int *out = zeros<int>(3); k<<<1, 1>>>(out, 10); show(out, 3); }
