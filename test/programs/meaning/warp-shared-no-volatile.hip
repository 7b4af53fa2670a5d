// One warp sums and reverses through plain shared memory, with no __syncwarp() and no volatile.
#include "../case.h"

__global__ void sum(int *out) {
  __shared__ int part[32];
  int t = threadIdx.x;
  part[t] = t + 1;
  __syncthreads();
  for (int step = blockDim.x / 2; step > 0; step /= 2)
    if (t < step) part[t] += part[t + step];
  if (t == 0) out[0] = part[0];
}
__global__ void reverse(int *out) {
  __shared__ int tile[32];
  int t = threadIdx.x;
  tile[t] = 100 + t;
  out[t] = tile[31 - t];
}
int main() {
  int *out = zeros<int>(32);
  sum<<<1, 32>>>(out); show(out, 1);
  reverse<<<1, 32>>>(out); show(out, 4);
}
