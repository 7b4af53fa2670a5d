// Thread 0 drives a block's loop and fails an assertion. On a GPU that ends the kernel.
// chipStar's contract prints the assertion on standard output.
// EXCLUDE: contract=chipstar
#include "../case.h"
#include <cassert>

__global__ void solve(int *residual) {
  __shared__ int done;
  if (threadIdx.x == 0) done = 0;
  __syncthreads();
  while (!done) {
    __syncthreads();
    if (threadIdx.x == 0) {
      assert(*residual >= 0);
      *residual /= 2;
      done = *residual == 0;
    }
    __syncthreads();
  }
}
int main() {
  solve<<<1, 64>>>(upload(std::vector<int>{-8}));
  printf("%d\n", hipDeviceSynchronize() == hipErrorAssert);
}
