; RUN: %opt -passes=hip-plain-operations -S %s | FileCheck %s
target triple = "spirv64"

declare spir_func void @__hipspv_fence(i32)

; CHECK-LABEL: @fences(
; CHECK-NEXT: fence syncscope("singlethread") seq_cst
; CHECK-NEXT: fence seq_cst
define spir_func void @fences() {
  call spir_func void @__hipspv_fence(i32 0)
  call spir_func void @__hipspv_fence(i32 1)
  ret void
}

; CHECK-LABEL: @saturates(
; CHECK-NEXT: fptosi float %x to i32
; CHECK: i32 -2147483648
; CHECK: i32 2147483647
; CHECK: fcmp ord
define spir_func i32 @saturates(float %x) {
  %n = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  ret i32 %n
}
