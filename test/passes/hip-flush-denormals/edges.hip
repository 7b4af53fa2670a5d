// Seeded sums, products and quotients of tiny numbers, against the host's arithmetic. With a `double`
// in the module, the processor cannot do the flushing.
//
// RUN: hipcc -O2 -fgpu-flush-denormals-to-zero -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// RUN: hipcc -O2 -fgpu-flush-denormals-to-zero -DDOUBLES -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// CHECK: {{^}}0 of 1024 differ
#include "case.h"
#include <random>

constexpr int COUNT = 256;

__global__ void compute(const float *a, const float *b, float4 *out) {
  float x = a[threadIdx.x], y = b[threadIdx.x];
  out[threadIdx.x] = {x + y, x * 0.25f, y / 3, float(x < y)};
}

#ifdef DOUBLES
__global__ void halve(double *x) { *x /= 2; }
#endif

float flushed(float x) { return std::fpclassify(x) == FP_SUBNORMAL ? 0 : x; }

int main() {
  std::mt19937 random(1);
  std::vector<float> a(COUNT), b(COUNT);
  for (int i = 0; i < COUNT; i++)
    for (float *x : {&a[i], &b[i]}) *x = ldexpf(int(random() % 2001) - 1000, -138 + random() % 8);
  std::vector<float4> out(COUNT);
  float4 *device = zeros<float4>(COUNT);
  compute<<<1, COUNT>>>(upload(a), upload(b), device);
  CHECK(hipMemcpy(out.data(), device, sizeof(float4) * COUNT, hipMemcpyDeviceToHost));
  int wrong = 0;
  for (int i = 0; i < COUNT; i++) {
    float x = flushed(a[i]), y = flushed(b[i]);
    wrong += (out[i].x != flushed(x + y)) + (out[i].y != flushed(x * 0.25f));
    wrong += (out[i].z != flushed(y / 3)) + (out[i].w != (x < y));
  }
  printf("%d of %d differ\n", wrong, 4 * COUNT);
}
