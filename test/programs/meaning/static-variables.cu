// The host reaches static variables and kernels, also where the device's side does not see it.
// FLAGS: -rdc=true
#include <cstdio>

static __device__ int counted = 1;
static __constant__ const int fixed[2] = {20, 30};
static __managed__ int managed = 400;
static __device__ int hidden;
inline __device__ int shared_by_files;
namespace {
__constant__ int unnamed;
__global__ void add() { counted += fixed[threadIdx.x] + managed + hidden + unnamed + shared_by_files; }
} // namespace
static __global__ void twice() { counted *= 2; }

int main() {
  int values[] = {5000, 60000, 700000}, sum, second;
  cudaMemcpyToSymbol(unnamed, &values[0], sizeof(int));
#ifndef __CUDA_ARCH__
  cudaMemcpyToSymbol(hidden, &values[1], sizeof(int));
  cudaMemcpyToSymbol(shared_by_files, &values[2], sizeof(int));
#endif
  managed -= 100;
  add<<<1, 1>>>(), twice<<<1, 1>>>();
  cudaMemcpyFromSymbol(&sum, counted, sizeof sum);
  cudaMemcpyFromSymbol(&second, fixed, sizeof second, sizeof(int));
  printf("%d %d\n", sum / 2, second);
}
