; RUN: %opt -passes=hip-fuse-multiply-add -S %s | FileCheck %s

target triple = "spirv64"

; CHECK-LABEL: @both_products(
; CHECK-NEXT: %right = fmul contract float %c, %c
; CHECK-NEXT: call contract float @llvm.fma.f32(float %a, float %b, float %right)
define spir_func float @both_products(float %a, float %b, float %c) {
  %left = fmul contract float %a, %b
  %right = fmul contract float %c, %c
  %sum = fadd contract float %left, %right
  ret float %sum
}

; CHECK-LABEL: @differences(
; CHECK-NEXT: [[C:%.*]] = fneg double %c
; CHECK-NEXT: [[FIRST:%.*]] = call contract double @llvm.fma.f64(double %a, double %b, double [[C]])
; CHECK-NEXT: [[A:%.*]] = fneg double %a
; CHECK-NEXT: call contract double @llvm.fma.f64(double [[A]], double %b, double [[FIRST]])
define spir_func double @differences(double %a, double %b, double %c) {
  %product = fmul contract double %a, %b
  %first = fsub contract double %product, %c
  %second = fsub contract double %first, %product
  ret double %second
}

; CHECK-LABEL: @left_alone(
; CHECK-NOT: call
; CHECK: ret float
define spir_func float @left_alone(float %a, float %b) {
  %exact = fmul float %a, %b
  %first = fadd contract float %exact, %a
  %product = fmul contract float %first, %b
  %second = fadd float %product, %a
  br label %later
later:
  %third = fadd contract float %product, %second
  ret float %third
}
