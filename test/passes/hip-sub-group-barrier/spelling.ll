; RUN: %opt -passes=hip-sub-group-barrier -S %s \
; RUN:   | FileCheck %s --implicit-check-not=sub_group_barrier
; A kernel whose only warp function is the barrier still gets the warp size.
; RUN: %opt -passes=hip-post-link-passes %s | %spirv -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV

target triple = "spirv64"

; CHECK: call spir_func void @_Z22__spirv_ControlBarrieriii(i32 3, i32 3, i32 784)
; SPIRV: SubgroupSize 32
; SPIRV: OpControlBarrier %uint_3 %uint_3 %uint_784
define spir_kernel void @kernel() {
  call spir_func void @_Z17sub_group_barrierj(i32 3)
  ret void
}

declare spir_func void @_Z17sub_group_barrierj(i32) convergent
