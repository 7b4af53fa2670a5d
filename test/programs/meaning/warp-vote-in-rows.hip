// A kernel that reads only threadIdx.x votes in a block of 16 x 4 threads.
#include "../case.h"

__global__ void k(int *count) {
  unsigned votes = __ballot_sync(0xffffffffu, threadIdx.x < 3);
  if (threadIdx.x == 0) atomicAdd(count, __popc(votes));
}
int main() { int *count = zeros<int>(1); k<<<1, dim3(16, 4)>>>(count); show(count, 1); }
