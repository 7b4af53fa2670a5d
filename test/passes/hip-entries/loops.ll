; A form that never waits loops over its block, by as many threads as it has lanes.
;
; RUN: %opt -passes=hip-pack-arguments,hip-vectorize,hip-thread-stops %s | %opt -passes=hip-entries -S \
; RUN:   | FileCheck %s --implicit-check-not=define
; CHECK: define {{.*}}@count.entry(ptr %0, ptr %1, ptr addrspace(3) %2, ptr %3)
; CHECK: add nuw nsw i32 %{{.*}}, 1
; CHECK: define {{.*}}.entry(
; CHECK: add nuw nsw i32 %{{.*}}, 32
; CHECK: define {{.*}}.entry(
; CHECK: add nuw nsw i32 %{{.*}}, 16
target triple = "spirv64"

@__hipspv_contract_1 = addrspace(1) constant i8 1

declare spir_func i64 @hipspv.thread_index(i32) memory(none)

define spir_kernel void @count(ptr addrspace(1) %out) {
  %x = call spir_func i64 @hipspv.thread_index(i32 0)
  %place = getelementptr i64, ptr addrspace(1) %out, i64 %x
  store i64 %x, ptr addrspace(1) %place
  ret void
}
