#include "../api/hip.h"
#include "host.h"

__global__ void add(float *sum, const float *a, const float *b, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) sum[i] = a[i] + b[i];
}

int main() {
  return add_vectors([](float *sum, float *a, float *b) { add<<<COUNT / BLOCK, BLOCK>>>(sum, a, b, COUNT); });
}
