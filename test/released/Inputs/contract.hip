// Uses what a stored program and the runtime must agree on: every hidden parameter, variables,
// packed arguments, textures, printf records, launch bounds and an abort.
#include <hip/hip_runtime.h>

__device__ int counter = 40;
__managed__ int shared_with_host = 1;
struct Large {
  int numbers[600];
};

__global__ void everything(Large large, hipTextureObject_t texture) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = large.numbers[599] + threadIdx.x;
  __syncthreads();
  if (threadIdx.x != 0) return;
  int *cell = static_cast<int *>(malloc(sizeof(int)));
  *cell = tile[1];
  counter += 2;
  shared_with_host += 2;
  printf("%s %d %.1f\n", "device", *cell, tex1Dfetch<float>(texture, 1));
  free(cell);
}

__global__ void __launch_bounds__(2) fails(int zero) { assert(zero); }

int main() {
  float texels[] = {0.5f, 2.5f}, *on_device;
  if (hipMalloc(&on_device, sizeof texels)) return 1;
  if (hipMemcpy(on_device, texels, sizeof texels, hipMemcpyHostToDevice)) return 1;
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear = {on_device, hipCreateChannelDesc<float>(), sizeof texels};
  hipTextureDesc reading{};
  hipTextureObject_t texture;
  if (hipCreateTextureObject(&texture, &resource, &reading, nullptr)) return 1;

  Large large{};
  large.numbers[599] = 6;
  everything<<<1, 2, 2 * sizeof(int)>>>(large, texture);
  int count;
  hipDeviceProp_t device;
  if (hipMemcpyFromSymbol(&count, counter, sizeof count)) return 1;
  if (hipGetDeviceProperties(&device, 0)) return 1;
  printf("host %d %d %d\n", count, shared_with_host, device.warpSize);

  fails<<<1, 3>>>(0);
  puts(hipGetErrorName(hipGetLastError()));
  fails<<<1, 1>>>(0);
  puts(hipGetErrorName(hipDeviceSynchronize()));
}
