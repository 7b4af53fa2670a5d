// The magnitude of the most negative number has its top bit set.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// CHECK: 1 1 1
#include "case.h"

__global__ void top_bits(const long long *in, int *out) {
  unsigned long long bits = in[1];
  out[0] = (unsigned long long)llabs(in[0]) >> 63;
  out[1] = (in[1] < 0 ? 0 - bits : bits) >> 63;
  out[2] = unsigned(abs(int(in[2]))) >> 31;
}

int main() {
  int out[3], *device = zeros<int>(3);
  top_bits<<<1, 1>>>(upload(std::vector<long long>{LLONG_MIN, LLONG_MIN, INT_MIN}), device);
  CHECK(hipMemcpy(out, device, sizeof out, hipMemcpyDeviceToHost));
  printf("%d %d %d\n", out[0], out[1], out[2]);
}
