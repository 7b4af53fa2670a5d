// RUN: env HIPSPV_OPTIONS=contract=chipstar not hipcc -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: hipcc %s -o %t
// RUN: %t 2>&1 | FileCheck %s
#include <hip/hip_runtime.h>

__global__ void allocate(void **block) {
  // REFUSED: contracts.hip:[[@LINE+1]]:12: error: malloc and new on the device need hipspv's runtime
  *block = malloc(100);
}
__global__ void release(void **block) { free(*block); }

int main() {
  void **block;
  if (hipMalloc((void **)&block, sizeof *block) != hipSuccess) return 1;
  allocate<<<1, 1>>>(block);
  release<<<1, 1>>>(block);
  // CHECK-DAG: freed once: hipSuccess
  printf("freed once: %s\n", hipGetErrorName(hipDeviceSynchronize()));
  // CHECK-DAG: resized in use: hipErrorInvalidValue
  printf("resized in use: %s\n", hipGetErrorName(hipDeviceSetLimit(hipLimitMallocHeapSize, 4096)));
  release<<<1, 1>>>(block);
  // CHECK-DAG: freed twice: hipErrorLaunchFailure
  printf("freed twice: %s\n", hipGetErrorName(hipDeviceSynchronize()));
}
