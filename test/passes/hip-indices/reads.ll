; RUN: %opt -passes=hip-indices -S %s | FileCheck %s --implicit-check-not=__hipspv

target triple = "spirv64"

@__hipspv_threadIdx = external addrspace(1) global [3 x i32]
@__hipspv_gridDim = external addrspace(1) global [3 x i32]
@other = addrspace(1) global i32 0

declare void @llvm.memcpy.p4.p1.i64(ptr addrspace(4), ptr addrspace(1), i64, i1)
declare spir_func void @take(ptr addrspace(4))

; A member costs one call, and nothing reads the other two.
; CHECK-LABEL: @member(
; CHECK-NEXT: [[WIDE:%.*]] = call spir_func i64 @_Z14get_num_groupsj(i32 1)
; CHECK-NEXT: [[Y:%.*]] = trunc i64 [[WIDE]] to i32
; CHECK-NEXT: ret i32 [[Y]]
define spir_func i32 @member() {
  %y = load i32, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__hipspv_gridDim to ptr addrspace(4)), i64 4)
  ret i32 %y
}

; CHECK-LABEL: @address(
; CHECK-NEXT: [[COPY:%.*]] = alloca [3 x i32]
; CHECK-COUNT-3: call spir_func i64 @_Z12get_local_idj(
; CHECK: [[GENERIC:%.*]] = addrspacecast ptr [[COPY]] to ptr addrspace(4)
; CHECK-NEXT: call spir_func void @take(ptr addrspace(4) [[GENERIC]])
define spir_func void @address() {
  call spir_func void @take(ptr addrspace(4) addrspacecast (ptr addrspace(1) @__hipspv_threadIdx to ptr addrspace(4)))
  ret void
}

; Optimised code uses the address as one of global memory.
; CHECK-LABEL: @optimised(
; CHECK: [[GENERIC:%.*]] = addrspacecast ptr %{{.*}} to ptr addrspace(4)
; CHECK: call void @llvm.memcpy.p4.p4.i64(ptr addrspace(4) {{.*}}%to, ptr addrspace(4) {{.*}}[[GENERIC]], i64 12
; CHECK: select i1 %which, ptr addrspace(4) [[GENERIC]], ptr addrspace(4) addrspacecast (ptr addrspace(1) @other to
define spir_func i32 @optimised(ptr addrspace(4) %to, i1 %which) {
  call void @llvm.memcpy.p4.p1.i64(ptr addrspace(4) %to, ptr addrspace(1) @__hipspv_threadIdx, i64 12, i1 false)
  %either = select i1 %which, ptr addrspace(1) @__hipspv_threadIdx, ptr addrspace(1) @other
  %x = load i32, ptr addrspace(1) %either
  ret i32 %x
}

define spir_func ptr addrspace(4) @reference() noinline {
  ret ptr addrspace(4) addrspacecast (ptr addrspace(1) @__hipspv_threadIdx to ptr addrspace(4))
}

; The copy must outlive the function that returns it.
; CHECK-LABEL: @caller(
; CHECK-NEXT: alloca [3 x i32]
; CHECK-NOT: @reference
define spir_kernel void @caller() {
  %index = call spir_func ptr addrspace(4) @reference()
  call spir_func void @take(ptr addrspace(4) %index)
  ret void
}
