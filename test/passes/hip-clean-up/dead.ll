; RUN: %opt -passes=hip-clean-up -S %s | FileCheck %s --implicit-check-not=unused

@unused_text = private addrspace(1) constant [2 x i8] c"a\00"
; CHECK: @annotation =
@annotation = addrspace(1) constant i8 1

define internal spir_func void @unused_helper() {
  ret void
}

; CHECK: @kernel(i64 %n)
; CHECK-NEXT: ret void
define spir_kernel void @kernel(i64 %n) {
  %unused_address = getelementptr i8, ptr addrspace(1) @unused_text, i64 %n
  ret void
}
