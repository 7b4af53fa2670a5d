// What the source says of its pointers and arithmetic reaches the SPIR-V, across a barrier too.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: hipcc -O2 -c --offload-device-only --save-temps %s -o out
// RUN: llvm-dis *-lower.bc -o - | FileCheck %s --check-prefix=IR
// RUN: spirv-val *.out && spirv-dis *.out | FileCheck %s %if llvm19 %{ --check-prefixes=CHECK,WRAP %}
#include <hip/hip_runtime.h>

struct Pointers {
  const float4 *first, *rest[2];
};

// IR: define {{.*}}(ptr addrspace(1) noalias {{.*}}readonly {{[^,]*}},
// IR-NOT: readonly
// IR-SAME: {{$}}
// CHECK-DAG: OpDecorate [[IN:%[0-9]+]] FuncParamAttr NoAlias
// CHECK-DAG: OpDecorate [[IN]] FuncParamAttr NoWrite
// WRAP-DAG: NoSignedWrap
// CHECK-DAG: OpLoad %v4uint {{.*}} Aligned 16
__global__ void k(const float4 *__restrict__ in, float4 *__restrict__ out,
                  volatile int *__restrict__ flag, int n) {
  // The translator would make invalid SPIR-V of this variable's type.
  __shared__ Pointers kept;
  kept.rest[n & 1] = out;
  __syncthreads();
  out[*flag] = in[n * int(threadIdx.x) + (kept.rest[0] == kept.first)];
}
