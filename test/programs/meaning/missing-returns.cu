// A function that runs past its end returns, having destroyed its locals, whatever its type.
// FLAGS: -w
#include <cstdio>

struct Counted {
  int *count;
  __host__ __device__ ~Counted() { ++*count; }
};
struct Destroyed {
  __host__ __device__ ~Destroyed() {}
  int unused[3];
};
struct Large { float values[2000]; };

template <class T> __host__ __device__ T forgets(int *count) { Counted local{count}; }
__host__ __device__ Destroyed sometimes(int *count) {
  if (++*count < 0) return {};
}

__host__ __device__ void all(int *count) {
  forgets<int>(count), forgets<bool>(count), forgets<float4>(count), forgets<Large>(count);
  forgets<int &>(count), forgets<Large &&>(count), forgets<Destroyed>(count), sometimes(count);
  [&]() -> const int & { ++*count; }();
}
__global__ void on_device(int *count) { all(count); }

int main() {
  int *count, on_host = 9;
  cudaMallocManaged(&count, sizeof *count);
  *count = 0;
  on_device<<<1, 1>>>(count);
  cudaDeviceSynchronize();
#ifndef __OPTIMIZE__
  all(&(on_host = 0));
#endif
  printf("%d %d\n", *count, on_host);
}
