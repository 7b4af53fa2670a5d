// A refusal names the line without -g, is the only thing said, and leaves no output.
//
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{refused} = FileCheck %s --implicit-check-not='{{command failed|Stack dump|warning}}'
// RUN: not hipcc -c %s 2>&1 | %{refused}
// RUN: not hipcc -O0 %s 2>&1 | %{refused}
// RUN: ls | count 0

// The plugin gets the user's options.
// RUN: env HIPSPV_OPTIONS=no-such-option not hipcc -c %s 2>&1 | grep no-such-option

#include <hip/hip_runtime.h>

__device__ int missing(int);

__global__ void kernel(int *out) {
  // CHECK: errors.hip:[[@LINE+1]]:{{.*}}missing(int)
  *out = missing(threadIdx.x);
}

int main() {}
