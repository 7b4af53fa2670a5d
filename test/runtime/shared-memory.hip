// A kernel can have all the shared memory that the device reports, whatever the compiler adds.
//
// RUN: hipcc -O1 %s -o %t
// RUN: %cpu %t
// RUN: %pocl %t
// RUN: %intel %t
#include <hip/hip_runtime.h>
#include "Inputs/check.h"

// It gains arrays through which lanes meet, and padding in which to align the block.
__global__ void crowded(int *out, int words) {
  __shared__ int fixed[100];
  extern __shared__ __align__(1024) int room[];
  if (threadIdx.x < 100) fixed[threadIdx.x] = 1;
  for (int i = threadIdx.x; i < words; i += blockDim.x) room[i] = 2;
  __syncthreads();
  int sum = fixed[threadIdx.x % 100] + (uintptr_t)room % 1024;
  if (threadIdx.x % 64 < 32) sum = __shfl_xor_sync(~0u, sum, 1);
  for (int i = threadIdx.x; i < words; i += blockDim.x) sum += room[i];
  atomicAdd(out, sum);
}

int main() {
  hipDeviceProp_t device;
  hipFuncAttributes kernel;
  OK(hipGetDeviceProperties(&device, 0));
  OK(hipFuncGetAttributes(&kernel, (const void *)crowded));
  int most = device.sharedMemPerBlockOptin - 400, *out = zeros<int>(1);
  CHECK(kernel.sharedSizeBytes == 400 && kernel.maxDynamicSharedSizeBytes == most);
  auto attribute = hipFuncAttributeMaxDynamicSharedMemorySize;
  FAILS(hipErrorInvalidValue, hipFuncSetAttribute((const void *)crowded, attribute, most + 1));
  OK(hipFuncSetAttribute((const void *)crowded, attribute, most));
  LAUNCH(hipErrorInvalidValue, crowded<<<4, 128, most + 1>>>(out, 0));
  LAUNCH(hipSuccess, crowded<<<4, 128, most>>>(out, most / 4));
  CHECK(holds(out, {4 * (128 + most / 4 * 2)}));
  return failures;
}
