; RUN: %opt -passes=hip-merge-indices -S %s | FileCheck %s

target triple = "spirv64"

declare spir_func i64 @_Z12get_local_idj(i32)

; CHECK-LABEL: @reads(
; CHECK-NEXT: entry:
; CHECK-NEXT: [[X:%.*]] = call spir_func i64 @_Z12get_local_idj(i32 0)
; CHECK: ret i64 [[X]]
; CHECK-NOT: (i32 0)
; CHECK: %y = call spir_func i64 @_Z12get_local_idj(i32 1)
; CHECK: %any = call spir_func i64 @_Z12get_local_idj(i32 %axis)
; CHECK: add i64 [[X]], %y
define spir_func i64 @reads(i1 %early, i32 %axis) {
entry:
  br i1 %early, label %first, label %second
first:
  %x = call spir_func i64 @_Z12get_local_idj(i32 0)
  ret i64 %x
second:
  %again = call spir_func i64 @_Z12get_local_idj(i32 0)
  %y = call spir_func i64 @_Z12get_local_idj(i32 1)
  %any = call spir_func i64 @_Z12get_local_idj(i32 %axis)
  %sum = add i64 %again, %y
  %all = add i64 %sum, %any
  ret i64 %all
}
