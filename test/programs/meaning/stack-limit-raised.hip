// The program raises hipLimitStackSize, as CUDA asks, before it walks a list of 400 nodes recursively.
// chipStar's contract has no parameter through which to lend a stack.
// EXCLUDE: contract=chipstar
// Mesa's software Vulkan driver takes minutes to compile so large a stack.
// EXCLUDE: zink
#include "../case.h"

NOINLINE unsigned walk(const int *next, int node) {
  if (node < 0) return 1;
  unsigned rest = walk(next, next[node]);
  return rest * 3 ^ node;
}
__global__ void k(const int *next, unsigned *out) { out[0] = walk(next, 0); }
int main() {
  std::vector<int> next(400);
  for (int i = 0; i < 400; i++) next[i] = i < 399 ? i + 1 : -1;
  CHECK(hipDeviceSetLimit(hipLimitStackSize, 32768));
  unsigned *out = zeros<unsigned>(1);
  k<<<1, 1>>>(upload(next), out);
  show(out, 1);
}
