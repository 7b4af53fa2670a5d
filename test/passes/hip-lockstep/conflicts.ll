; RUN: %opt -passes=hip-lockstep -S %s | FileCheck %s --implicit-check-not='call {{.*}}sub_group_barrier'
target triple = "spirv64"

declare spir_func void @_Z7barrierj(i32)

; CHECK-LABEL: @neighbours(
; CHECK-NEXT: load volatile i32, ptr addrspace(3) %next
; CHECK-NEXT: load volatile i32, ptr addrspace(3) %own
; CHECK-NEXT: call spir_func void @_Z17sub_group_barrierj(i32 3)
; CHECK-NEXT: store volatile
; CHECK-NEXT: call spir_func void @_Z17sub_group_barrierj(i32 3)
; CHECK-NEXT: load i32
define spir_kernel void @neighbours(ptr addrspace(3) %own, ptr addrspace(3) %next) {
  %a = load volatile i32, ptr addrspace(3) %next
  %b = load volatile i32, ptr addrspace(3) %own
  store volatile i32 %a, ptr addrspace(3) %own
  %c = load i32, ptr addrspace(3) %next
  ret void
}

; CHECK-LABEL: @left_alone(
define spir_kernel void @left_alone(ptr addrspace(3) %own, ptr addrspace(3) %next, ptr addrspace(1) %global) {
  %a = load volatile i32, ptr addrspace(3) %own
  store volatile i32 %a, ptr addrspace(3) %own
  store volatile i32 %a, ptr addrspace(1) %global
  call spir_func void @_Z7barrierj(i32 3)
  %b = load volatile i32, ptr addrspace(3) %next
  ret void
}

; CHECK-LABEL: @helper(
; CHECK-NEXT: call spir_func void @_Z17sub_group_barrierj(i32 3)
; CHECK-NEXT: store volatile
; CHECK-NEXT: call spir_func void @_Z17sub_group_barrierj(i32 3)
define spir_func void @helper(ptr addrspace(4) %anywhere) {
  store volatile i32 0, ptr addrspace(4) %anywhere
  ret void
}
