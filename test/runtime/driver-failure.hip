// PoCL links a kernel when it first runs, long after the launch has returned. If that fails, the
// next wait of any kind must say so.
//
// RUN: hipcc -O1 %s -o %t
// PoCL looks for the linker beside its Clang.
// RUN: rm -rf %t.cache %t.bin && mkdir %t.bin && ln -s /bin/false %t.bin/ld
// RUN: %pocl POCL_CACHE_DIR=%t.cache POCL_PATH_CLANG=%t.bin/clang %t 2>&1 | FileCheck %s
//
// CHECK-COUNT-6: hipspv: the driver failed to run kernel {{.*}}doomed{{.*}} PoCL builds a kernel when it first runs
// CHECK: {{^}}0 failures
// Nobody waits for the last launch but the exit.
// CHECK: hipspv: the driver failed to run kernel {{.*}}doomed
#include <hip/hip_runtime.h>
#include "Inputs/gate.h"

__global__ void doomed(int *x) { *x = 1; }

template <class Wait> void fails(Wait wait) {
  int *x = zeros<int>(1);
  hipStream_t stream = new_stream();
  LAUNCH(hipSuccess, doomed<<<1, 1, 0, stream>>>(x));
  FAILS(hipErrorLaunchFailure, wait(stream, x));
  FAILS(hipErrorLaunchFailure, hipMalloc(&x, 4));
  OK(hipDeviceReset());
}

int main() {
  fails([](hipStream_t, int *) { return hipDeviceSynchronize(); });
  fails([](hipStream_t, int *x) { return hipFree(x); });
  fails([](hipStream_t, int *x) {
    int copy;
    return hipMemcpy(&copy, x, 4, hipMemcpyDeviceToHost);
  });
  fails([](hipStream_t stream, int *) {
    hipError_t status;
    while ((status = hipStreamQuery(stream)) == hipErrorNotReady) usleep(1000);
    return status;
  });
  fails([](hipStream_t stream, int *) {
    hipEvent_t event;
    OK(hipEventCreate(&event));
    OK(hipEventRecord(event, stream));
    return hipEventSynchronize(event);
  });
  // More commands than PoCL's stack could fail in a row.
  fails([](hipStream_t stream, int *x) {
    for (int i = 0; i < 100000; i++) OK(hipMemsetAsync(x, 0, 4, stream));
    return hipStreamSynchronize(stream);
  });
  fprintf(stderr, "%d failures\n", failures);
  doomed<<<1, 1>>>(nullptr);
}
