// A zeroed variable of 256 MiB takes no room in the executable.
// REQUIRES: llvm19
// RUN: hipcc %s -o %t && test $(stat -c %%s %t) -lt 1000000 && %intel %t | FileCheck %s
// CHECK: 0 0 42
#include <hip/hip_runtime.h>

constexpr int COUNT = 64 << 20;
__device__ int zeros[COUNT];

__global__ void touch(int index) { zeros[index] += 42; }

int main() {
  touch<<<1, 1>>>(COUNT - 1);
  int first = 1, last[2] = {1, 1};
  if (hipMemcpyFromSymbol(&first, zeros, sizeof first) != hipSuccess ||
      hipMemcpyFromSymbol(last, zeros, sizeof last, sizeof zeros - sizeof last) != hipSuccess)
    return 1;
  printf("%d %d %d\n", first, last[0], last[1]);
}
