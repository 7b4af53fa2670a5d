// Clang alone gives lowered IR, which a later run of opt leaves as it is.

// DEFINE: %{lower} = hipcc --cuda-device-only -fpass-plugin=%plugin -emit-llvm -c %s -o %t.bc
// DEFINE: %{check} = opt -S %t.bc -o %t.ll && FileCheck %s < %t.ll && %spirv %t.bc -o %t.spv \
// DEFINE:   && %opt -passes=hip-post-link-passes -S %t.bc | diff %t.ll -
// RUN: %{lower} -O0 && %{check}
// RUN: %{lower} -O2 && %{check}
// CHECK-DAG: @__hipspv_printf_0 =
// CHECK-DAG: define {{.*}} spir_kernel void @k({{.*}}ptr addrspace(3)
// CHECK-DAG: !"hipspv.lowered"

// RUN: not %{lower} -DASSEMBLY 2>&1 | FileCheck %s --check-prefix=ERROR

// With -fgpu-rdc the work is left to the link step.
// RUN: %{lower} -fgpu-rdc && opt -S %t.bc | FileCheck %s --check-prefix=PART --implicit-check-not=hipspv.lowered
// PART: call {{.*}} @printf(

// Modules that are lowered cannot be linked and lowered again.
// RUN: %{lower} -Dk=other && mv %t.bc %t.other.bc && %{lower}
// RUN: llvm-link %t.bc --override %t.other.bc | not %opt -passes=hip-post-link-passes -disable-output 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LINKED
// LINKED: linked from parts that were lowered already

#include <hip/hip_runtime.h>

extern "C" __global__ void k(float *out) {
  extern __shared__ float shared[];
  shared[threadIdx.x] = sinf(out[0]);
  __syncthreads();
  printf("%f\n", shared[0]);
#ifdef ASSEMBLY
  // ERROR: spirv.hip:[[@LINE+1]]:3: error: the PTX instruction 'nop' is not supported
  asm volatile("nop");
#endif
}
