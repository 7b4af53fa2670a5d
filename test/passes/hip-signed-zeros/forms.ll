; RUN: %opt -passes=hip-signed-zeros -S %s | FileCheck %s
target triple = "spirv64"

; CHECK-LABEL: @relu(
; CHECK-NEXT: [[WINS:%.+]] = fcmp ogt float %x, 0.0
; CHECK-NEXT: select i1 [[WINS]], float %x, float 0.0
define spir_func float @relu(float %x) {
  %r = call float @llvm.maxnum.f32(float 0.0, float %x)
  ret float %r
}

; CHECK-LABEL: @cannot_tie(
; CHECK-NOT: select
define spir_func float @cannot_tie(float %x) {
  %r = call float @llvm.minnum.f32(float %x, float 1.0)
  ret float %r
}
