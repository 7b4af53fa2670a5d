; RUN: %opt -passes=hip-block-state,hip-hidden-parameters -S %s | FileCheck %s --implicit-check-not=@tile
; RUN: sed 's/align 16/align 8192/' %s | not %opt -passes=hip-block-state -disable-output 2>&1 \
; RUN:   | FileCheck %s --check-prefix=ALIGNED
; ALIGNED: 'tile' cannot be aligned to 8192 bytes
; RUN: sed 's/index(i32 1)/index(i32 3)/' %s | not %opt -passes=hip-block-state -disable-output 2>&1 \
; RUN:   | FileCheck %s --check-prefix=AXIS
; AXIS: the axis of an index is not a constant below 3
target triple = "spirv64"

@__hipspv_contract_1 = addrspace(1) constant i8 1
@flag = internal addrspace(3) global i8 undef
@tile = internal addrspace(3) global [32 x i64] undef, align 16

declare spir_func i64 @hipspv.thread_index(i32)

; CHECK: define internal spir_func void @helper(ptr addrspace(3) {{.*}}, i64 {{.*}})
; CHECK-NOT: call
define internal spir_func void @helper() {
  %y = call spir_func i64 @hipspv.thread_index(i32 1)
  store i64 %y, ptr addrspace(3) @tile
  ret void
}

; CHECK-LABEL: @both(
; CHECK-DAG: getelementptr i8, ptr addrspace(3) %shared_memory, i64 64
; CHECK-DAG: call spir_func i64 {{.*}}(i32 1)
define spir_kernel void @both() {
  store i8 1, ptr addrspace(3) @flag
  call spir_func void @helper()
  ret void
}

; CHECK-LABEL: @alone(
; CHECK: getelementptr i8, ptr addrspace(3) %shared_memory, i64 0
define spir_kernel void @alone() {
  call spir_func void @helper()
  ret void
}
