; Every way to undef or poison is closed upstream of a freeze, and nowhere else.
; RUN: %opt -passes=hip-defrost -S %s | FileCheck %s --implicit-check-not=freeze

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

; CHECK-LABEL: @constants(
; CHECK: phi i32 [ %x, %entry ], [ 0, %other ]
; CHECK: select i1 %c, i32 %p, i32 0
; CHECK: insertelement <2 x i32> <i32 0, i32 7>, i32 %s, i32 1
; CHECK: shufflevector <2 x i32> %v, <2 x i32> zeroinitializer, <2 x i32> <i32 1, i32 0>
define <2 x i32> @constants(i1 %c, i32 %x) {
entry:
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %p = phi i32 [ %x, %entry ], [ undef, %other ]
  %s = select i1 %c, i32 %p, i32 poison
  %v = insertelement <2 x i32> <i32 poison, i32 7>, i32 %s, i32 1
  %w = shufflevector <2 x i32> %v, <2 x i32> poison, <2 x i32> <i32 1, i32 poison>
  %f = freeze <2 x i32> %w
  ret <2 x i32> %f
}

; CHECK-LABEL: @operations(
; CHECK: %real = fadd float
; CHECK: call i32 @llvm.fptosi.sat.i32.f32(float %real)
; CHECK: [[LANE:%.+]] = urem i32 %whole, 3
; CHECK: extractelement <3 x i32> %v, i32 [[LANE]]
; CHECK: call i32 @llvm.ctlz.i32(i32 %picked, i1 false)
; CHECK: [[AMOUNT:%.+]] = and i32 %zeros, 31
; CHECK: %shifted = shl i32 1, [[AMOUNT]]
; CHECK: %after = add nsw i32 %shifted, 1
define i32 @operations(float %x, <3 x i32> %v) {
  %real = fadd nnan float %x, %x
  %whole = fptosi float %real to i32
  %picked = extractelement <3 x i32> %v, i32 %whole
  %zeros = call i32 @llvm.ctlz.i32(i32 %picked, i1 true)
  %shifted = shl nuw i32 1, %zeros
  %f = freeze i32 %shifted
  %after = add nsw i32 %f, 1
  ret i32 %after
}

; CHECK-LABEL: @producer(
; CHECK: mul i32 %x, 3
define i32 @producer(i32 %x) {
  %r = mul nsw i32 %x, 3
  ret i32 %r
}

define i32 @consumer(i32 %x, i32 noundef %defined) {
  %sum = add i32 %x, %defined
  %f = freeze i32 %sum
  ret i32 %f
}

; CHECK-LABEL: @caller(
; CHECK: %made = call i32 @producer(i32 0)
; CHECK: %kept = add nsw i32
define i32 @caller(i32 %x) {
  %made = call i32 @producer(i32 undef)
  %kept = add nsw i32 %x, 1
  %r = call i32 @consumer(i32 %made, i32 %kept)
  ret i32 %r
}

; CHECK-LABEL: @memory(
; CHECK: %private = load volatile i32
; CHECK: %global = load i32
define i32 @memory(i64 %index, ptr addrspace(1) %in) {
  %slot = alloca [4 x i32]
  %element = getelementptr i32, ptr %slot, i64 %index
  %private = load i32, ptr %element
  %global = load i32, ptr addrspace(1) %in
  %sum = add i32 %private, %global
  %f = freeze i32 %sum
  ret i32 %f
}
