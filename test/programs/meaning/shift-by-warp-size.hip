// Masks of the first n lanes, where n is warpSize, the last trip of a short loop, or a value that the compiler can bound.
#include "../case.h"

__device__ unsigned first_lanes(int n) { return (1u << n) - 1; }
__global__ void whole(unsigned *out) { out[0] = first_lanes(warpSize); }
__global__ void clipped(unsigned *out, int n) { out[0] = first_lanes(n >= warpSize ? warpSize : n); }
__global__ void counted(unsigned *out, int n) { out[0] = __popc(first_lanes(n)); }
__global__ void tested(unsigned *out, int n, unsigned x) { out[0] = (1u << n) == 0; out[1] = (x & (1u << n)) != 0; out[2] = (x << n) >> n; }
int main() {
  unsigned *out = zeros<unsigned>(3);
  whole<<<1, 1>>>(out); show(out, 1);
  clipped<<<1, 1>>>(out, 40); show(out, 1);
  counted<<<1, 1>>>(out, 32); show(out, 1);
  tested<<<1, 1>>>(out, 32, 5); show(out, 3);
}
