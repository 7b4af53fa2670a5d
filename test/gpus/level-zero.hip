// Two of Intel's GPUs, an allocation above the driver's usual limit, events, and chipStar's images.
//
// RUN: hipcc -O2 %s -o %t
// RUN: %level-zero TEST_GPU=dg2,pvc %t | FileCheck %s
// CHECK: 2 devices
// CHECK-NEXT: 2.5 5
// CHECK-NEXT: 1
//
// RUN: env HIPSPV_OPTIONS=contract=chipstar hipcc -O2 %S/../programs/texture-fetch.hip -o %t
// RUN: %level-zero %t | diff - %S/../programs/texture-fetch.expected
#include "../programs/case.h"

__global__ void twice(double *out, const double *in) { out[0] = *in, out[1] = 2 * *in; }

int main() {
  int count;
  CHECK(hipGetDeviceCount(&count));
  printf("%d devices\n", count);
  const size_t large = 10 << 20;
  double *first = upload<double>({1.25}), *second, got[2];
  twice<<<1, 1>>>(second = zeros<double>(2), first);
  CHECK(hipDeviceSynchronize());
  first = second;

  CHECK(hipSetDevice(1));
  hipEvent_t start, end;
  CHECK(hipEventCreate(&start));
  CHECK(hipEventCreate(&end));
  CHECK(hipMalloc(&second, large * sizeof(double)));
  CHECK(hipMemcpyPeer(second, 1, first + 1, 0, sizeof(double)));
  CHECK(hipEventRecord(start));
  twice<<<1, 1>>>(second + large - 2, second);
  CHECK(hipEventRecord(end));
  CHECK(hipMemcpy(got, second + large - 2, sizeof got, hipMemcpyDeviceToHost));
  float milliseconds;
  CHECK(hipEventElapsedTime(&milliseconds, start, end));
  printf("%g %g\n%d\n", got[0], got[1], milliseconds >= 0);
}
