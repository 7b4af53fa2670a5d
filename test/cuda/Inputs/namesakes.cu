// Compiled twice, with another PART each time.
#include <cstdio>

static __device__ int total;
static __managed__ int factor;
namespace {
__constant__ int step;
}
static __global__ void add() { total += step * factor; }

static int run(int value) {
  cudaMemcpyToSymbol(step, &value, sizeof value);
  factor += PART;
  add<<<1, 1>>>();
  cudaMemcpyFromSymbol(&value, total, sizeof value);
  return value;
}

#if PART == 1
int other(int value) { return run(value); }
#else
int other(int value);
int main() {
  int first = other(3);
  printf("%d %d\n", first, run(5));
}
#endif
