; RUN: %opt -passes=hip-indirect-calls -S %s | FileCheck %s
target triple = "spirv64"

; CHECK: @table = {{.*}} [ptr addrspace(4) inttoptr (i64 [[#]] to ptr addrspace(4)), ptr addrspace(4) inttoptr (i64 [[#]] to
@table = addrspace(1) global [2 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr @first to ptr addrspace(4)), ptr addrspace(4) addrspacecast (ptr @other_type to ptr addrspace(4))]

define internal spir_func i32 @first(ptr byval(i64) %copy) {
  ret i32 1
}

define internal spir_func i32 @never_taken(ptr byval(i64) %copy) {
  ret i32 2
}

define internal spir_func void @other_type() {
  ret void
}

; CHECK-LABEL: @kernel(
; CHECK: call spir_func i32 @hipspv.dispatch.0(i32 %{{.*}}, ptr %value)
; CHECK-NEXT: call spir_func i32 @first(
define spir_kernel void @kernel(ptr addrspace(4) %function, ptr %value) {
  %a = call spir_func addrspace(4) i32 %function(ptr byval(i64) %value)
  %b = call spir_func i32 @first(ptr byval(i64) %value)
  %c = call spir_func i32 @never_taken(ptr byval(i64) %value)
  ret void
}

; CHECK-LABEL: define internal spir_func i32 @hipspv.dispatch.0(
; CHECK: switch i32 %0, label %unknown [
; CHECK-NEXT: label %target
; CHECK-NEXT: ]
; CHECK: call spir_func void @__hipspv_abort(i32 3)
; CHECK: call spir_func i32 @first(ptr byval(i64) %1)
