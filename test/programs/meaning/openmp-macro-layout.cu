// A struct has a member only when OpenMP is on, and is passed to a kernel.
// FLAGS: -Xcompiler -fopenmp
#include <cstdio>
struct Settings {
#ifdef _OPENMP
  int threads;
#endif
  int steps;
};
__global__ void read(const Settings *settings, int *out) { *out = settings->steps; }
int main() {
  int *out;
  cudaMallocManaged(&out, 1 * sizeof *out);
  Settings *settings;
  cudaMallocManaged(&settings, sizeof *settings);
#ifdef _OPENMP
  settings->threads = 2;
#endif
  settings->steps = 7;
  read<<<1, 1>>>(settings, out);
  cudaDeviceSynchronize();
  printf("%d\n", *out);
}
