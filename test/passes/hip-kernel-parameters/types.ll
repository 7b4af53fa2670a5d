; RUN: %opt -passes=hip-kernel-parameters -S %s | FileCheck %s
target triple = "spirv64"

; CHECK: @scalars(i8 %flag, i8 signext %small, i64 %function)
; CHECK-NEXT: icmp ne i8 %flag, 0
; CHECK-NEXT: inttoptr i64 %function to ptr
define spir_kernel void @scalars(i1 zeroext %flag, i8 signext %small, ptr %function) {
  %chosen = select i1 %flag, ptr %function, ptr null
  ret void
}

; CHECK: @aggregates(ptr byval({ [2 x i64] }) align 8 %padded, ptr byval({ [5 x i8] }) align 1 %packed, ptr byval({ i8, float }) align 4 %plain)
define spir_kernel void @aggregates(ptr byval({ double, i8 }) align 8 %padded, ptr byval(<{ i8, i32 }>) align 1 %packed, ptr byval({ i8, float }) align 4 %plain) {
  ret void
}
