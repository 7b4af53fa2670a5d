// Where a pointer points, when that is known only as the kernel runs, and a loop that waits on the clock.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// CHECK: 1 2 4 1 2 4
#include "case.h"

__global__ void classify(int *out) {
  __shared__ int shared;
  int local = 0;
  int *places[] = {out, &shared, &local};
  for (long long start = clock64(); clock64() - start < 5000;) {
  }
  int *chosen = places[(threadIdx.x + out[threadIdx.x]) % 3];
  // An access that no pass can give a space.
  if (out[threadIdx.x]) *chosen = 0;
  out[threadIdx.x] = __isGlobal(chosen) + 2 * __isShared(chosen) + 4 * __isLocal(chosen);
}

int main() {
  int out[6], *device = zeros<int>(6);
  classify<<<1, 6>>>(device);
  CHECK(hipMemcpy(out, device, sizeof out, hipMemcpyDeviceToHost));
  for (int kind : out) printf("%d ", kind);
}
