// A value that was loaded before a barrier stays what it was when the memory changes.
#include "case.h"

__global__ void k(int *cells, int *out) {
  int t = threadIdx.x, mine = cells[t];
  __syncthreads();
  cells[7 - t] = mine + 1 + t;
  __syncthreads();
  out[t] = mine;
}
int main() {
  int *cells = zeros<int>(8), *out = zeros<int>(8);
  k<<<1, 8>>>(cells, out);
  show(cells, 8); show(out, 8);
}
