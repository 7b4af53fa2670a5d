// A build defines a macro whose name is an ordinary word.
// FLAGS: -DVec=4
#include <cstdio>
__global__ void run(int *out) { *out = Vec; }
int main() {
  int *out;
  cudaMallocManaged(&out, 1 * sizeof *out);
  run<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%d\n", *out);
}
