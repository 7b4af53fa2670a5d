// A file-static device variable that the host reaches by name, built with relocatable device code.
// FLAGS: -rdc=true
#include <cstdio>
static __constant__ int weights[4];
static __device__ int products[4];
__global__ void scale() { products[threadIdx.x] = weights[threadIdx.x] * 10; }
int main() {
  int in[4] = {1, 2, 3, 4}, out[4] = {};
  int a = cudaMemcpyToSymbol(weights, in, sizeof in);
  scale<<<1, 4>>>();
  int b = cudaMemcpyFromSymbol(out, products, sizeof out);
  printf("%d %d: %d %d %d %d\n", a, b, out[0], out[1], out[2], out[3]);
}
