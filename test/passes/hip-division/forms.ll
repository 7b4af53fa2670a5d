; RUN: %opt -passes=hip-division -S %s | FileCheck %s
target triple = "spirv64"

; CHECK-LABEL: @unknown(
; CHECK-NEXT: [[ZERO:%.+]] = icmp eq i32 %b, 0
; CHECK-NEXT: [[SAFE:%.+]] = select i1 [[ZERO]], i32 1, i32 %b
; CHECK-NEXT: [[REST:%.+]] = urem i32 %a, [[SAFE]]
; CHECK-NEXT: select i1 [[ZERO]], i32 -1, i32 [[REST]]
define spir_func i32 @unknown(i32 %a, i32 %b) {
  %r = urem i32 %a, %b
  ret i32 %r
}

; CHECK-LABEL: @known(
; CHECK-NOT: select
define spir_func i32 @known(i32 %a) {
  %q = sdiv i32 %a, 7
  %r = udiv i32 %q, -1
  ret i32 %r
}
