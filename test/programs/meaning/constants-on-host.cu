// Host code reads const device variables, directly and through the runtime.
// FLAGS: -w
#include <cstdio>

constexpr __host__ __device__ int square(int x) { return x * x; }
__device__ const int table[100] = {1, square(2)};
__constant__ const float scales[] = {0.5f, 1.5f};
static __device__ const int copied[] = {6, 7};
__device__ int twice(int x) { return 2 * x; }
__device__ int (*const chosen)(int) = twice;

__host__ __device__ float both(int i) { return table[i] * scales[i]; }
__global__ void on_device(float *out, int i) { *out = both(i) + chosen(copied[i]); }
template <class T> void fetch(T &to, const T &symbol) { cudaMemcpyFromSymbol(&to, symbol, sizeof to); }

int main(int count, char **) {
  float *out;
  cudaMallocManaged(&out, sizeof *out);
  on_device<<<1, 1>>>(out, count);
  int values[2] = {}, (*function)(int) = nullptr;
  fetch(values, copied), fetch(function, chosen);
  cudaDeviceSynchronize();
  printf("%g %g %d %d %d\n", *out, both(count), values[1], copied[count], function != nullptr);
}
