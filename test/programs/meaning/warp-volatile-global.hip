// The last steps of a reduction run in one warp on volatile global memory.
#include "../case.h"

__global__ void k(volatile int *v) {
  int t = threadIdx.x;
  v[t] += v[t + 32]; v[t] += v[t + 16]; v[t] += v[t + 8];
  v[t] += v[t + 4]; v[t] += v[t + 2]; v[t] += v[t + 1];
}
int main() { int *v = upload(std::vector<int>(64, 1)); k<<<1, 32>>>(v); show(v, 1); }
