// A kernel writes far past its buffer. A GPU returns an error from the next wait, and the program goes on.
// An OpenCL driver for the CPU cannot run this.
// EXCLUDE: pocl intel rusticl zink level-zero
#include "../case.h"

__global__ void k(int *out, long long at) { out[at] = 1; }
int main() {
  printf("1\n");
  k<<<1, 1>>>(zeros<int>(4), 1LL << 34);
  printf("%d\n", hipDeviceSynchronize() == hipErrorIllegalAddress);
}
