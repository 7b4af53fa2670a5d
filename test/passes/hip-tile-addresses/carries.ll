; RUN: %opt -passes=hip-tile-addresses -S %s | FileCheck %s
target triple = "spirv64"

@tile = internal addrspace(3) global [64 x i32] undef

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32)

; The address is computed again after the barrier, and the loaded value goes through a variable.
; CHECK-LABEL: @crosses(
; CHECK: [[VARIABLE:%.+]] = alloca i32
; CHECK: %value = load i32
; CHECK-NEXT: store i32 %value, ptr [[VARIABLE]]
; CHECK: @_Z7barrierj(
; CHECK-NEXT: [[KEPT:%.+]] = load i32, ptr [[VARIABLE]]
; CHECK: @_Z12get_local_idj(i32 0)
; CHECK: [[PLACE:%.+]] = getelementptr i32, ptr addrspace(3) @tile
; CHECK: store i32 [[KEPT]], ptr addrspace(3) [[PLACE]]
define spir_kernel void @crosses() {
  %thread = call spir_func i64 @_Z12get_local_idj(i32 0)
  %place = getelementptr i32, ptr addrspace(3) @tile, i64 %thread
  %value = load i32, ptr addrspace(3) %place
  call spir_func void @_Z7barrierj(i32 1)
  store i32 %value, ptr addrspace(3) %place
  ret void
}

; CHECK-LABEL: @left_alone(
; CHECK-NEXT: store
; CHECK-NEXT: ret void
define spir_kernel void @left_alone(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}
