; test/ptx runs every form, and test/programs/cuda/ptx-statements.cu the rest.
; RUN: %opt -passes='hip-inline-ptx,function(sroa,instcombine<no-verify-fixpoint>,simplifycfg)' -S %s | FileCheck %s
target triple = "spirv64"

; CHECK-LABEL: @modifiers_fold(
; CHECK-NOT: call
; CHECK: mul i32
; CHECK-NEXT: ret i32
define spir_func i32 @modifiers_fold(i32 %a, i32 %b) {
  %r = call i32 asm "mul.lo.u32 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %b)
  ret i32 %r
}

; CHECK-LABEL: @only_a_clobber(
; CHECK-NEXT: fence syncscope("singlethread")
define spir_func void @only_a_clobber() {
  call void asm sideeffect "", "~{memory}"()
  ret void
}

; CHECK-LABEL: @unknown_stays(
; CHECK-NEXT: call void asm sideeffect "wgmma.fence.sync.aligned;"
; CHECK: "hipspv-ptx-refusal"="the PTX instruction 'wgmma.fence.sync.aligned' is not supported"
define spir_func void @unknown_stays() {
  call void asm sideeffect "wgmma.fence.sync.aligned;", ""()
  ret void
}
