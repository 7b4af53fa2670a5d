; test/programs/cuda runs kernels that use these values.
; RUN: %opt -passes='hip-launch-values<contract=hipspv>' -S %s | FileCheck %s
; RUN: not %opt -passes='hip-launch-values<contract=chipstar>' -S %s 2>&1 | FileCheck %s --check-prefix=CHIPSTAR
target triple = "spirv64"

declare spir_func ptr addrspace(4) @__hipspv_grid_barrier()
declare spir_func ptr @__hipspv_launch_state()

; CHIPSTAR: error: chipStar's runtime cannot synchronise a grid
; CHECK-LABEL: @kernel(
; CHECK: alloca [9 x i32]
; CHECK-NOT: call {{.*}}@__hipspv_{{grid_barrier|launch_state}}
; CHECK: ret void
define spir_kernel void @kernel() {
  %counter = call spir_func ptr addrspace(4) @__hipspv_grid_barrier()
  %state = call spir_func ptr @__hipspv_launch_state()
  store ptr addrspace(4) %counter, ptr %state
  ret void
}
