// A search skips its work once a plain flag is set. The one warp reads the flag before any lane sets it.
#include "../case.h"

__global__ void search(const int *keys, int wanted, int *found, int *out) {
  __shared__ int smaller;
  if (threadIdx.x == 0) smaller = 0;
  __syncthreads();
  if (*found) return;
  if (keys[threadIdx.x] == wanted) *found = 1;
  if (keys[threadIdx.x] < wanted) atomicAdd(&smaller, 1);
  __syncthreads();
  out[threadIdx.x] = smaller;
}
int main() {
  std::vector<int> keys(32);
  for (int i = 0; i < 32; i++) keys[i] = i * 7 % 32;
  int *out = zeros<int>(32);
  search<<<1, 32>>>(upload(keys), 21, zeros<int>(1), out);
  show(out, 8);
}
