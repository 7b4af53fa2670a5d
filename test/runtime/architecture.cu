// A kernel reports the architecture that it was compiled for, and the device none that is older.
//
// RUN: cucc -arch=sm_52 -DOLD -c %s -o %t.o
// RUN: cucc -arch=sm_86 %s %t.o -o %t && %t | FileCheck %s
// CHECK: device 8.6
// CHECK-NEXT: kernel 86 86 860
// CHECK-NEXT: kernel 52 52 520
#include <cstdio>

#ifdef OLD

__global__ void older(int *out) { *out = __CUDA_ARCH__; }

#else

__global__ void older(int *out);
__global__ void newer(int *out) { *out = __CUDA_ARCH__; }

// Asks before any module is read.
struct Early : cudaDeviceProp {
  Early() { cudaGetDeviceProperties(this, 0); }
} device;

int main() {
  printf("device %d.%d\n", device.major, device.minor);
  int *out;
  cudaMallocManaged(&out, sizeof(int));
  for (auto kernel : {newer, older}) {
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, kernel);
    kernel<<<1, 1>>>(out);
    cudaDeviceSynchronize();
    printf("kernel %d %d %d\n", attributes.ptxVersion, attributes.binaryVersion, *out);
  }
}

#endif
