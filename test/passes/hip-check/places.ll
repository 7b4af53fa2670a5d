; `test/checker` runs the checks. This shows which accesses need a call.
; RUN: %opt -passes=hip-check -S %s | FileCheck %s
; RUN: sed 's/"hipspv-sanitize"/nounwind/' %s | %opt -passes=hip-check -S | not grep hipspv.check
target triple = "spirv64"

@tile = internal addrspace(3) global [32 x i32] undef

declare void @__hipspv_barrier()

; CHECK: @__hipspv_places = addrspace(1) constant
; CHECK-LABEL: @copy(
; CHECK: [[REACH:%[0-9]+]] = call {{.*}}@hipspv.check.reach(
define spir_kernel void @copy(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %i) "hipspv-sanitize" {
  ; A read of what the kernel does not write calls only when it strays.
  ; CHECK: add i64 [[REACH]], 1
  ; CHECK: call {{.*}}@hipspv.check(ptr %{{[0-9]+}}, i32 {{[0-9]+}}, i1 %
  ; CHECK: %value = load
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %i
  %value = load i32, ptr addrspace(1) %from
  store i32 %value, ptr addrspace(3) @tile
  ; CHECK: call void @{{.*}}barrier
  ; CHECK-NEXT: call {{.*}}@hipspv.check({{.*}})
  call void @__hipspv_barrier()
  ; Nothing writes to the tile after the barrier, and this element is in bounds.
  ; CHECK-NOT: call {{.*}}, i1 {{%|true}}
  ; CHECK: %again = load
  %again = load i32, ptr addrspace(3) @tile
  ; CHECK: call {{.*}}@hipspv.check(ptr %{{[0-9]+}}, i32 {{[0-9]+}}, i1 true
  ; CHECK-NEXT: store i32 %again
  store i32 %again, ptr addrspace(1) %out
  ret void
}
