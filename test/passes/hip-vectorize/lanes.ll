; RUN: %opt -passes=hip-pack-arguments %s | %opt -passes=hip-vectorize -S | FileCheck %s
target triple = "spirv64"

@__hipspv_contract_1 = addrspace(1) constant i8 1

declare spir_func i64 @hipspv.thread_index(i32) memory(none)
declare spir_func i32 @__hipspv_shuffle(i32, i32) convergent

; What all lanes share stays scalar, consecutive addresses are plain accesses, and a shuffle is one.
; CHECK-LABEL: @neighbours.lanes(
; CHECK-NOT: gather
; CHECK: load float,
; CHECK: load <32 x i32>,
; CHECK: shufflevector <32 x i32> {{.*}} <i32 1, i32 0, i32 3, i32 2,
; CHECK: fmul <32 x float>
; CHECK: store <32 x float>
define spir_kernel void @neighbours(ptr addrspace(1) %data, ptr addrspace(1) %factor) {
  %x = call spir_func i64 @hipspv.thread_index(i32 0)
  %scale = load float, ptr addrspace(1) %factor
  %place = getelementptr i32, ptr addrspace(1) %data, i64 %x
  %own = load i32, ptr addrspace(1) %place
  %short = trunc i64 %x to i32
  %lane = and i32 %short, 31
  %other = xor i32 %lane, 1
  %theirs = call spir_func i32 @__hipspv_shuffle(i32 %own, i32 %other)
  %number = sitofp i32 %theirs to float
  %scaled = fmul float %number, %scale
  store float %scaled, ptr addrspace(1) %place
  ret void
}
