// Overflow ends the kernel and writes no wrong result; a larger stack cures it.
// RUN: hipcc %s -o %t
// RUN: %t 2>&1 | FileCheck %s
// RUN: %t alloca 2>&1 | FileCheck %s
// CHECK-DAG: a kernel aborted: its stack overflowed
// CHECK-DAG: hipErrorLaunchFailure 55 -1 {{55|-1}}
// RUN: env HIPSPV_OPTIONS=stack-size=65536 hipcc %s -o %t
// RUN: %t 2>&1 | FileCheck %s --check-prefix=LARGER
// LARGER: hipSuccess 55 2001000 55
// RUN: %t alloca 2>&1 | FileCheck %s --check-prefix=LARGER
#include <hip/hip_runtime.h>

__device__ int recursive_sum(int n) {
  volatile int kept = n;
  return n ? recursive_sum(n - 1) + kept : 0;
}

__device__ int array_sum(int n) {
  volatile int *terms = (int *)__builtin_alloca(4 * n * sizeof(int));
  for (int i = 0; i < n; i++) terms[4 * i] = (i ? terms[4 * i - 4] : 0) + i + 1;
  return terms[4 * n - 4];
}

__global__ void k(int *out, bool with_alloca) {
  int n = threadIdx.x == 1 ? 2000 : 10;
  out[threadIdx.x] = with_alloca ? array_sum(n) : recursive_sum(n);
}

int main(int count, char **) {
  int *out;
  if (hipHostMalloc((void **)&out, 3 * sizeof(int), 0) != hipSuccess) return 1;
  out[0] = out[1] = out[2] = -1;
  k<<<1, 3>>>(out, count > 1);
  const char *status = hipGetErrorName(hipDeviceSynchronize());
  printf("%s %d %d %d\n", status, out[0], out[1], out[2]);
}
