// Programs that came from CUDA define what it lacks and HIP has. Theirs must win, without a clash.
//
// Nor do macros with short names upset the headers.
//
// RUN: hipcc -DA=1 -DB=1 -DC=1 -DN=1 -DV=1 -Werror --offload-device-only -S -emit-llvm %s -o - | FileCheck %s

#include <hip/hip_fp16.h>

__device__ inline float atomicMax(float *, float) { return 1; }
__device__ inline long long atomicAdd(long long *, long long) { return 2; }
__device__ inline float2 operator+(float2, float2) { return {3, 0}; }
__device__ inline float2 operator*(const float2 &, float) { return {4, 0}; }
__device__ inline void operator-=(float2 &a, const float2 &) { a.x = 5; }
__device__ inline float2 operator-(float2 &) { return {6, 0}; }
__device__ inline int min(int, int) { return 7; }
static __device__ unsigned __vadd4(unsigned, unsigned) { return 8; }
__device__ inline __half atomicAdd(__half *, __half) { return 9; }

// CHECK-LABEL: define {{.*}}digits
// CHECK: ret i32 123456789
__device__ int digits(float *f, long long *l, __half *h, float2 v) {
  float2 changed = v;
  changed -= v;
  int first = atomicMax(f, 1) * 1000000 + atomicAdd(l, 1) * 100000 + (v + v).x * 10000 +
              (v * 2).x * 1000 + changed.x * 100 + (-v).x * 10 + min(0, 0);
  return first * 100 + __vadd4(0, 0) * 10 + int(atomicAdd(h, __half(1)));
}
