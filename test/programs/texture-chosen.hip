// Texture parameters that helpers return, share between kernels and keep in a local array, beside
// a spilled argument and dynamic shared memory.
#include "texture.h"

struct Weights { int v[400]; };
extern __shared__ int staged[];

NOINLINE hipTextureObject_t pick(bool first, hipTextureObject_t a, hipTextureObject_t b) { return first ? a : b; }
NOINLINE float difference(hipTextureObject_t a, hipTextureObject_t b, int i) {
  return tex1Dfetch<float>(a, i) - tex1Dfetch<float>(b, i);
}
__global__ void one(int *out, hipTextureObject_t only) { out[threadIdx.x] = 1 + difference(only, only, threadIdx.x); }
__global__ void three(hipTextureObject_t a, int *out, Weights weights, hipTextureObject_t b, short bias, hipTextureObject_t c) {
  int t = threadIdx.x;
  hipTextureObject_t all[3], walking = a;
  all[0] = a, all[1] = b, all[2] = c;
  for (int i = 0; i < t; i++) walking = pick(i % 2, b, c);
  staged[t] = difference(all[t % 3], walking, t) * weights.v[399 - t] + bias;
  __syncthreads();
  out[t] = staged[3 - t];
}
int main() {
  Weights weights;
  for (int i = 0; i < 400; i++) weights.v[i] = 400 - i;
  int *out = zeros<int>(4);
  hipTextureObject_t a = linear_texture({100, 200, 300, 400}), b = linear_texture({10, 20, 30, 40});
  one<<<1, 4>>>(out, b);
  show(out, 4);
  three<<<1, 4, 16>>>(a, out, weights, b, -7, linear_texture({1, 2, 3, 4}));
  show(out, 4);
}
