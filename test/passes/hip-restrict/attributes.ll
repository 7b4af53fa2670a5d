; RUN: %opt -passes=hip-restrict -S %s | FileCheck %s

target triple = "spirv64"

declare spir_func void @_Z7barrierj(i32)

; CHECK-LABEL: @waits(ptr addrspace(1) %cells, ptr addrspace(1) noalias readonly %table)
define spir_func void @waits(ptr addrspace(1) noalias %cells, ptr addrspace(1) noalias readonly %table) {
  call spir_func void @_Z7barrierj(i32 3)
  ret void
}

; CHECK-LABEL: @calls_that(ptr addrspace(1) %cells)
define spir_kernel void @calls_that(ptr addrspace(1) noalias %cells) {
  call spir_func void @waits(ptr addrspace(1) %cells, ptr addrspace(1) null)
  ret void
}

; CHECK-LABEL: @never_waits(ptr addrspace(1) noalias %cells)
define spir_kernel void @never_waits(ptr addrspace(1) noalias %cells) {
  ret void
}
