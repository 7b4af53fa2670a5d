; RUN: %opt -passes=hip-pack-arguments %s | %opt -passes=hip-thread-stops -S | FileCheck %s
target triple = "spirv64"

@__hipspv_contract_1 = addrspace(1) constant i8 1

declare spir_func void @__hipspv_barrier() convergent
declare spir_func i32 @__hipspv_ballot_sync(i32, i32) convergent

; CHECK-LABEL: @takes_turns(
; CHECK-NOT: store
; CHECK: [[WAIT:%.+]] = load ptr,
; CHECK-NEXT: call {{.*}}void [[WAIT]](ptr %thread)
define spir_kernel void @takes_turns() {
  call spir_func void @__hipspv_barrier()
  ret void
}

; It says why it stops and where, and gives the mask and the predicate.
; CHECK-LABEL: @votes(
; CHECK: store i32 7,
; CHECK: store i32 0,
; CHECK: store i32 255,
; CHECK: store i32 1,
; CHECK: call {{.*}}(ptr %thread)
; CHECK: [[ANSWER:%.+]] = load i32,
; CHECK-NEXT: store i32 [[ANSWER]], ptr addrspace(1)
define spir_kernel void @votes(ptr addrspace(1) %out) {
  %bits = call spir_func i32 @__hipspv_ballot_sync(i32 255, i32 1)
  store i32 %bits, ptr addrspace(1) %out
  ret void
}
