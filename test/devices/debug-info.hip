// hipcc -g keeps source lines. The translator writes them; LLVM's back end takes and omits them.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: hipcc -g -O0 --save-temps --offload-device-only -c %s
// RUN: llvm-dis debug-info-*-lower.bc -o - | FileCheck %s
// RUN: hipcc -g --offload-device-only --no-gpu-bundle-output -c %s -o module.spv
// RUN: spirv-val module.spv
// RUN: %if llvm19 %{ spirv-dis module.spv | grep OpLine %}
// RUN: hipcc -g %s
// RUN: %intel ./a.out
// RUN: %pocl ./a.out
// RUN: hipcc -g -g0 --save-temps --offload-device-only -c %s
// RUN: llvm-dis debug-info-*-lower.bc -o - | not grep DILocation

#include <hip/hip_runtime.h>

__device__ __noinline__ int twice(int value) { return 2 * value; }
// CHECK: DILocation(line: [[#@LINE + 1]],
__global__ void k(int *out) { atomicAdd(out, twice(threadIdx.x)); }

int main() {
  int *device, total = 0;
  if (hipMalloc(&device, 4) || hipMemset(device, 0, 4)) return 2;
  k<<<1, 4>>>(device);
  return hipMemcpy(&total, device, 4, hipMemcpyDeviceToHost) || total != 12;
}
