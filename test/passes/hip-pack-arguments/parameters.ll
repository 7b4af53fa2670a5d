; RUN: %opt -passes=hip-pack-arguments -S %s | FileCheck %s
target triple = "spirv64"

@__hipspv_contract_1 = addrspace(1) constant i8 1

declare spir_func i64 @hipspv.block_index(i32)

; Three packed arguments, and the argument buffer.
; CHECK: @__hipspv_kernel_mixed = {{.*}} i32 3, i32 3, i32 1, i32 1, i32 3, i32 8, i32 8, i32 3, i32 4, i32 4, i32 6]
; CHECK: @mixed(ptr %block, ptr %arguments, ptr addrspace(3) %shared, ptr %thread, i32 %x, i32 %y, i32 %z, i32 %width)
; CHECK-DAG: getelementptr {{.*}}%arguments, i64 8
; CHECK-DAG: getelementptr {{.*}}%arguments, i64 16
; CHECK-DAG: getelementptr {{.*}}%block, i64 4
define spir_kernel void @mixed(i8 %small, ptr addrspace(1) %out, float %number) {
  %row = call spir_func i64 @hipspv.block_index(i32 1)
  %place = getelementptr float, ptr addrspace(1) %out, i64 %row
  store float %number, ptr addrspace(1) %place
  ret void
}
