// Tables with more elements than one SPIR-V constant can have.
// RUN: %python -c 'print(",".join(str(i * 7 %% 1000 + 1) for i in range(70000)))' > %t.inc
// RUN: hipcc -DNUMBERS='"%t.inc"' %s -o %t && %intel %t | FileCheck %s
// RUN: env HIPSPV_OPTIONS=contract=chipstar hipcc -DNUMBERS='"%t.inc"' %s -o %t && %intel %t | FileCheck %s
// CHECK: 994 753 377 1
#include "../../programs/case.h"

static const __device__ int fixed[] = {
#include NUMBERS
};
__device__ short visible[] = {
#include NUMBERS
};

__global__ void k(int *out, int last) {
  out[0] = fixed[last], out[1] = fixed[last - 4463], out[2] = visible[last - 37231], out[3] = visible[0];
}
int main() { int *out = zeros<int>(4); k<<<1, 1>>>(out, 69999); show(out, 4); }
