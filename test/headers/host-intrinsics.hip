// Host code may use x86 intrinsics beside kernels. With SSE3, <random> includes them too.
//
// RUN: hipcc -O0 -msse3 -Wall -Werror %s -o %t
// RUN: %intel %t | FileCheck %s
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// CHECK: 7
#include <hip/hip_runtime.h>

#include <cstdio>
#include <random>
#include <immintrin.h>

__global__ void show(int number) { printf("%d\n", number); }

int main() {
  show<<<1, 1>>>(_mm_cvtsi128_si32(_mm_add_epi32(_mm_set1_epi32(3), _mm_set1_epi32(4))));
  return hipDeviceSynchronize();
}
