; RUN: %opt -passes=hip-legalize-integers -S %s | FileCheck %s --implicit-check-not=i24 --implicit-check-not=i128

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

; CHECK: @mixed = addrspace(1) global { [1 x i32], [4 x i8], ptr addrspace(1), [2 x i64] }
; CHECK-SAME: { [1 x i32] [i32 16777215], [4 x i8] zeroinitializer, ptr addrspace(1) @flag, [2 x i64] [i64 2, i64 1] }
@mixed = addrspace(1) global { i24, ptr addrspace(1), i128 } { i24 -1, ptr addrspace(1) @flag, i128 18446744073709551618 }
; CHECK: @flag = addrspace(1) global [1 x i8] c"\01"
@flag = addrspace(1) global i1 true

; CHECK-LABEL: @exact_bytes(
; CHECK-NEXT: load volatile i16, ptr %p, align 4
; CHECK-NEXT: getelementptr i8, ptr %p, i64 2
; CHECK-NEXT: load volatile i8, ptr %{{.+}}, align 2
; CHECK-NOT: load
; CHECK: store i16 %{{.+}}, ptr %q, align 1
; CHECK-NEXT: getelementptr i8, ptr %q, i64 2
; CHECK-NEXT: store i8
; CHECK-NEXT: ret
define void @exact_bytes(ptr %p, ptr %q) {
  %v = load volatile i24, ptr %p, align 4
  store i24 %v, ptr %q, align 1
  ret void
}

; Only what can set the upper bits masks them.
; CHECK-LABEL: define i32 @masks(i32 %a{{.*}}, i32 %b{{.*}})
; CHECK-NEXT: xor i32
; CHECK-NEXT: udiv i32
; CHECK-NEXT: mul i32
; CHECK-NEXT: and i32 %{{.+}}, 16777215
; CHECK-NEXT: ret i32
define zeroext i24 @masks(i24 signext %a, i24 %b) {
  %x = xor i24 %a, %b
  %q = udiv i24 %x, %b
  %r = mul nsw i24 %q, %a
  ret i24 %r
}

; Each keeps the size that the host passes.
; CHECK-LABEL: @kernel(i32 %narrow{{.*}}, i16 %nine{{.*}}, ptr byval({ [2 x i64] }) align 8 %wide{{.*}}, ptr addrspace(1) %out)
define spir_kernel void @kernel(i24 %narrow, i9 %nine, i128 %wide, ptr addrspace(1) %out) {
  store i24 %narrow, ptr addrspace(1) %out
  store i128 %wide, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @addresses(
; CHECK: add i64 ptrtoint (ptr addrspace(1) @flag to i64),
; CHECK: inttoptr i64
; CHECK: call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %p,
; CHECK: call float @llvm.ldexp.f32.i32(
define float @addresses(i24 %n, i128 %e, float %x) {
  %sum = add i128 ptrtoint (ptr addrspace(1) @flag to i128), %e
  %p = inttoptr i128 %sum to ptr addrspace(1)
  call void @llvm.memset.p1.i24(ptr addrspace(1) align 4 %p, i8 0, i24 %n, i1 false)
  %fixed = freeze i128 %e
  %r = call float @llvm.ldexp.f32.i128(float %x, i128 %fixed)
  ret float %r
}

; CHECK-LABEL: @native(
; CHECK-NEXT: %sum = add nsw i16 %a, 1
; CHECK-NEXT: %less = icmp slt i16 %sum, %a
; CHECK-NEXT: %both = and i1 %less, %c
; CHECK-NEXT: ret i1 %both
define i1 @native(i16 %a, i1 %c) {
  %sum = add nsw i16 %a, 1
  %less = icmp slt i16 %sum, %a
  %both = and i1 %less, %c
  ret i1 %both
}
