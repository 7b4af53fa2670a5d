// Dynamic shared arrays of different types and alignments start at one address, after static ones.
// chipStar's runtime cannot align the block to more than 128 bytes.
// EXCLUDE: contract=chipstar
#include "case.h"

template <class T> NOINLINE T *block() { extern __shared__ __align__(16) unsigned char raw[]; return (T *)raw; }
extern __shared__ double doubles[];
extern __shared__ __align__(64) float4 vectors[];
extern __shared__ __align__(1024) int rows[][2];

__global__ void k(long long *out) {
  __shared__ char before[1024];
  int t = threadIdx.x;
  if (t < 3) before[511 * t] = t + 1;
  vectors[t] = make_float4(0, 1.875f, t, 0);
  __syncthreads();
  out[t] = doubles[2 * t] + block<float>()[4 * (3 - t) + 2] + before[t % 3 * 511];
  out[4 + t] = (size_t)&rows[0][0] % 1024 + ((char *)&rows[t][1] - block<char>());
}
int main() { long long *out = zeros<long long>(8); k<<<3, 4, 64>>>(out); show(out, 8); }
