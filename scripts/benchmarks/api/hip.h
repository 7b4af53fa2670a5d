// What the benchmarks' shared code asks of a device, in HIP. opencl.h has the same in OpenCL.
#pragma once
#ifdef __NVCC__
#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipError_t cudaError_t
#define hipFree cudaFree
#define hipGetErrorString cudaGetErrorString
#define hipGetLastError cudaGetLastError
#define hipMalloc cudaMalloc
#define hipMemcpy cudaMemcpy
#define hipMemcpyDeviceToHost cudaMemcpyDeviceToHost
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemcpyToSymbol cudaMemcpyToSymbol
#define hipSuccess cudaSuccess
#else
#include <hip/hip_runtime.h>
#endif

#include <cstdio>
#include <cstdlib>

inline void check(hipError_t status) {
  if (status == hipSuccess) return;
  fprintf(stderr, "%s\n", hipGetErrorString(status));
  exit(1);
}

inline void *allocate(size_t bytes) {
  void *memory;
  check(hipMalloc(&memory, bytes));
  return memory;
}

inline void release(void *memory) { check(hipFree(memory)); }

inline void upload(void *to, const void *from, size_t bytes) {
  check(hipMemcpy(to, from, bytes, hipMemcpyHostToDevice));
}

inline void download(void *to, const void *from, size_t bytes) {
  check(hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost));
}

inline void synchronize() {
  check(hipGetLastError());
  check(hipDeviceSynchronize());
}
