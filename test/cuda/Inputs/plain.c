#include <cuda_runtime_api.h>

int warp_size(void) {
  struct cudaDeviceProp properties;
  enum cudaDeviceAttr attribute = cudaDevAttrMultiProcessorCount;
  int processors;
  enum cudaError error = cudaGetDeviceProperties(&properties, 0);
  if (error != cudaSuccess || cudaDeviceGetAttribute(&processors, attribute, 0)) return -1;
  return processors == properties.multiProcessorCount ? properties.warpSize : -2;
}
