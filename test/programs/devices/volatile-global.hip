// A volatile read sees another block's store, although a GPU's core may have the line in its cache.
#include "../case.h"

__global__ void total(volatile int *partial, unsigned *done, int *out) {
  out[1 + blockIdx.x] = partial[0]; // Brings the line into this core's cache.
  partial[1 + blockIdx.x] = blockIdx.x;
  __threadfence();
  if (atomicAdd(done, 1) != gridDim.x - 1) return;
  int sum = __ldcg(const_cast<int *>(partial));
  for (unsigned i = 1; i <= gridDim.x; i++) sum += partial[i];
  *out = sum;
}

int main() {
  int *out = zeros<int>(65);
  total<<<64, 1>>>(zeros<int>(65), zeros<unsigned>(1), out);
  show(out, 1);
}
