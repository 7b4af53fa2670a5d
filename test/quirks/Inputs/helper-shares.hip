// Only a helper names the variable, and its caller does nothing else.
#include "case.h"

NOINLINE int kept(int value, volatile int *zero) {
  __shared__ volatile int cell;
  cell = value;
  int sum = 0;
  for (int i = 0; i < 20000; i++) sum += *zero;
  return cell + sum;
}

__global__ void __launch_bounds__(1) k(int *wrong, int *zero) {
  if (kept(blockIdx.x, zero) != blockIdx.x) *wrong = 1;
}

int main() {
  int *wrong = zeros<int>(1);
  k<<<4096, 1>>>(wrong, zeros<int>(1));
  show(wrong, 1);
}
