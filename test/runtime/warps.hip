// A launch gives CUDA's warps or is refused. Intel's CPU driver starts a sub-group with each row.
//
// The plugin would make up for that, if it were not told that sub-groups span rows.
//
// RUN: env HIPSPV_OPTIONS=device=pocl-cpu hipcc -O1 %s -o %t
// RUN: %cpu %t
// RUN: %pocl %t
// RUN: %intel %t rows 2>&1 | FileCheck %s
//
// CHECK: hipspv: cannot launch _Z5warpsPj: it uses warps, {{.*}} each row of a 16x4x1 block
#include <hip/hip_runtime.h>
#include "Inputs/check.h"

__global__ void warps(unsigned *out) {
  unsigned thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  out[2 * thread] = __shfl(thread, 1);
  out[2 * thread + 1] = __ballot(1);
}

int main(int argc, char **) {
  for (dim3 block : {dim3(64), dim3(48), dim3(8), dim3(32, 2), dim3(16, 4), dim3(48, 2), dim3(5, 3, 3)}) {
    unsigned threads = block.x * block.y * block.z, *out = zeros<unsigned>(2 * threads);
    if (argc > 1 && block.x % 32 != 0 && block.y > 1) {
      LAUNCH(hipErrorNotSupported, warps<<<1, block>>>(out));
      continue;
    }
    std::vector<unsigned> wanted;
    for (unsigned thread = 0; thread < threads; thread++) {
      unsigned first = thread & ~31u, lanes = threads - first;
      wanted.insert(wanted.end(), {first + 1, lanes >= 32 ? ~0u : (1u << lanes) - 1});
    }
    LAUNCH(hipSuccess, warps<<<1, block>>>(out));
    CHECK(holds(out, wanted));
  }
  return failures;
}
