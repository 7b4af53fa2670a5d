; RUN: %opt -passes=hip-intel-negations -S %s | FileCheck %s
target triple = "spirv64"

declare spir_func void @_Z7barrierj(i32)

; CHECK-LABEL: @helper(
; CHECK: @_Z20__spirv_SpecConstantib(i32 1213399043, i1 true)
; CHECK-NOT: fneg
; CHECK: xor <2 x i64>
define spir_func <2 x double> @helper(<2 x double> %x) {
  %negated = fneg <2 x double> %x
  ret <2 x double> %negated
}

; CHECK-LABEL: @waits(
; CHECK: fmul float %x, %
; CHECK-NEXT: fmul float %x, -2.0
define spir_kernel void @waits(float %x, <2 x double> %pair) {
  %negated = fmul float %x, -1.0
  %scaled = fmul float %x, -2.0
  call spir_func <2 x double> @helper(<2 x double> %pair)
  call spir_func void @_Z7barrierj(i32 1)
  ret void
}

; CHECK-LABEL: @left_alone(
; CHECK-NEXT: fneg
define spir_kernel void @left_alone(float %x) {
  %negated = fneg float %x
  ret void
}
