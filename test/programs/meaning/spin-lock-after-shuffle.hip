// Groups of eight lanes reduce by shuffles, and each group's leader adds its sum under a lock.
#include "../case.h"

__global__ void k(int *lock, volatile int *total) {
  int sum = threadIdx.x;
  for (int step = 4; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffffu, sum, step, 8);
  if (threadIdx.x % 8 == 0) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
    *total = *total + sum;
    __threadfence();
    atomicExch(lock, 0);
  }
}
int main() { int *total = zeros<int>(1); k<<<2, 64>>>(zeros<int>(1), total); show(total, 1); }
