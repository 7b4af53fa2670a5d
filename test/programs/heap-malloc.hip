// Device-side malloc and free.
// chipStar's runtime has no heap.
// EXCLUDE: contract=chipstar
#include "case.h"

NOINLINE int sum(const int *v, int n) { int s = 0; for (int i = 0; i < n; i++) s += v[i]; return s; }
__global__ void k(int *out) {
  int n = threadIdx.x + 3, *v = (int *)malloc(n * sizeof(int));
  if (!v) { out[threadIdx.x] = -1; return; }
  for (int i = 0; i < n; i++) v[i] = i * n;
  out[threadIdx.x] = sum(v, n);
  free(v);
}
int main() { int *out = zeros<int>(4); k<<<1, 4>>>(out); show(out, 4); }
