// Under -fgpu-rdc, several files register their kernels and variables with one fat binary.
//
// RUN: hipcc -O1 -fgpu-rdc -DFIRST -c %s -o %t.first.o
// RUN: hipcc -O1 -fgpu-rdc -c %s -o %t.second.o
// RUN: hipcc -fgpu-rdc %t.first.o %t.second.o -o %t
// RUN: %intel %t
#include <hip/hip_runtime.h>
#include "Inputs/check.h"

void double_it();

#ifdef FIRST
__device__ int shared_by_files = 20;
__global__ void twice() { shared_by_files *= 2; }
void double_it() { LAUNCH(hipSuccess, twice<<<1, 1>>>()); }
#else
extern __device__ int shared_by_files;
__global__ void increment() { shared_by_files += 1; }

int main() {
  int result = 0;
  LAUNCH(hipSuccess, increment<<<1, 1>>>());
  double_it();
  OK(hipMemcpyFromSymbol(&result, shared_by_files, sizeof result));
  CHECK(result == 42);
  return failures;
}
#endif
