; RUN: %opt -passes=hip-pocl-barriers -S %s | FileCheck %s
; RUN: %opt -passes='hip-pocl-barriers<device=pocl-cpu>' -S %s | FileCheck %s --check-prefix=POCL
target triple = "spirv64"

declare spir_func void @_Z7barrierj(i32)

; The dead code takes the variable's address, and has a loop of barriers with two exits.
; CHECK-LABEL: @waits(
; CHECK: call {{.*}}i1 @_Z20__spirv_SpecConstantib(i32 1213399042, i1 false)
; POCL: call {{.*}}i1 @_Z20__spirv_SpecConstantib(i32 1213399042, i1 true)
; CHECK: {{^}}decoy:
; CHECK: ptrtoint ptr %own
; CHECK: {{^}}head:
; CHECK-NEXT: barrier
; CHECK-NEXT: br i1 {{.*}}, label %exit, label %latch
; CHECK: {{^}}latch:
; CHECK-NEXT: barrier
; CHECK-NEXT: br i1 {{.*}}, label %exit, label %head
define spir_kernel void @waits() {
  %own = alloca i32
  store i32 1, ptr %own
  call spir_func void @_Z7barrierj(i32 1)
  ret void
}

; CHECK-LABEL: @left_alone(
; CHECK-NEXT: store
; CHECK-NEXT: ret void
define spir_kernel void @left_alone(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}
