// A recursive walk of a tree, beside a loop with an array for its stack.
#include "compare.h"

constexpr int THREADS = 1 << 14, NODES = 1023;

__device__ unsigned weight(unsigned node, unsigned seed) { return (node * 2654435761u ^ seed) >> 20; }

// Node n has the children 2n + 1 and 2n + 2. The result depends on the order of the visits.
__device__ unsigned fold(unsigned node, unsigned seed) {
  if (node >= NODES / 2) return weight(node, seed);
  unsigned left = fold(2 * node + 1, seed), right = fold(2 * node + 2, seed);
  return (left * 3 ^ right) + weight(node, seed);
}

__global__ void recursive(int *out) {
  unsigned seed = blockIdx.x * blockDim.x + threadIdx.x;
  out[seed] = fold(0, seed);
}

__global__ void by_hand(int *out) {
  unsigned seed = blockIdx.x * blockDim.x + threadIdx.x, lefts[16], depth = 0, node = 0, value;
  for (;;) {
    while (node < NODES / 2) node = 2 * node + 1;
    value = weight(node, seed);
    while (node && node % 2 == 0) {
      node = (node - 2) / 2;
      value = (lefts[--depth] * 3 ^ value) + weight(node, seed);
    }
    if (!node) break;
    lefts[depth++] = value;
    node++;
  }
  out[seed] = value;
}

int main() {
  compare("Recursion / loop with its own stack", THREADS,
          [](int *out) { recursive<<<THREADS / 256, 256>>>(out); },
          [](int *out) { by_hand<<<THREADS / 256, 256>>>(out); });
}
