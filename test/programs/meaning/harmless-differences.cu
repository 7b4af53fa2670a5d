// The sides may see other members, as long as the device finds what it uses.
#include <cstdio>

#ifdef __CUDA_ARCH__
#define EITHER(on_host, on_device) on_device
#else
#define EITHER(on_host, on_device) on_host
#endif

struct Owner {
  EITHER(char name[40];, ) int id;
  __host__ __device__ void operator()() {}
};
struct Settings {
  int steps;
  EITHER(unsigned bits, float scale);
  EITHER(char storage[8], int2 pair);
  const Owner *owner;
  EITHER(double seconds;, )
};
// Only the device looks inside.
struct State {
  EITHER(, int scratch;) int value;
  __host__ __device__ void set(int to) { value = to; }
};
__device__ int buffer[EITHER(1, 4)];

__global__ void by_value(Settings settings, int *out) { *out = settings.steps + settings.EITHER(bits, scale); }
__global__ void by_pointer(const Settings *settings, int *out) { *out = settings[0].steps; }
__global__ void opaque(State *states, int *out) { states[1].set(3), *out = states[1].value; }
template <class F> __global__ void once(F f) { f(); }

#ifndef __CUDA_ARCH__
inline void never_called() { once<<<1, 1>>>(Owner()); }
#endif

int main() {
  int *out;
  Settings *settings;
  State *states;
  cudaMallocManaged(&out, 3 * sizeof *out), cudaMallocManaged(&settings, sizeof *settings);
  cudaMalloc(&states, 64), cudaMemcpyToSymbol(buffer, out, sizeof buffer);
  Owner owner;
  owner.id = 0;
  *settings = {2, 0, {}, &owner};
  by_value<<<1, 1>>>({1}, out), by_pointer<<<1, 1>>>(settings, out + 1);
  opaque<<<1, 1>>>(states, out + 2);
  cudaDeviceSynchronize();
  printf("%d %d %d\n", out[0], out[1], out[2]);
}
