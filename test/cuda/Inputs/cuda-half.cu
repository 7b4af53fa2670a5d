#include <cstdio>

void triple_on(cudaStream_t stream, int *x);

__global__ void set(int *x) { *x = 7; }

int main() {
  int *x;
  cudaStream_t stream;
  cudaMallocManaged(&x, sizeof *x);
  cudaStreamCreate(&stream);
  set<<<1, 1, 0, stream>>>(x);
  triple_on(stream, x);
  cudaStreamSynchronize(stream);
  printf("%d\n", *x);
}
