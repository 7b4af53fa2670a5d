; RUN: %opt -passes=hip-clamp-shifts -S %s | FileCheck %s
target triple = "spirv64"

; CHECK-LABEL: @left(
; CHECK-NEXT: [[FITS:%.+]] = icmp ult i32 %n, 32
; CHECK-NEXT: [[SHIFTED:%.+]] = shl nuw i32 1, %n
; CHECK-NEXT: select i1 [[FITS]], i32 [[SHIFTED]], i32 0
define spir_func i32 @left(i32 %n) {
  %r = shl nuw i32 1, %n
  ret i32 %r
}

; CHECK-LABEL: @signed_lanes(
; CHECK: [[AMOUNT:%.+]] = select <2 x i1> {{.+}}, <2 x i16> %n, <2 x i16> {{.*}}i16 15
; CHECK-NEXT: ashr <2 x i16> %x, [[AMOUNT]]
define spir_func <2 x i16> @signed_lanes(<2 x i16> %x, <2 x i16> %n) {
  %r = ashr <2 x i16> %x, %n
  ret <2 x i16> %r
}

; CHECK-LABEL: @in_range(
; CHECK-NOT: select
define spir_func i64 @in_range(i64 %x, i32 %n) {
  %constant = lshr i64 %x, 63
  %low = and i32 %n, 63
  %amount = zext i32 %low to i64
  %r = shl i64 %constant, %amount
  ret i64 %r
}
