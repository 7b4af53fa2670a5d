; RUN: %opt -passes=hip-drop-assumptions -S %s | FileCheck %s
target triple = "spirv64"

; CHECK-LABEL: i1 @as_written(ptr addrspace(4) %flag)
; CHECK-NEXT: %byte = load i8, ptr addrspace(4) %flag, align 1{{$}}
; CHECK-NEXT: icmp ne i8 %byte, 0
define spir_func noundef i1 @as_written(ptr addrspace(4) noundef dereferenceable(1) %flag) "hipspv-deferred-level"="2" {
  %byte = load i8, ptr addrspace(4) %flag, !range !0
  %truth = trunc i8 %byte to i1
  ret i1 %truth
}

; An optimiser writes a test of the lowest bit like this.
; CHECK-LABEL: @optimized(
; CHECK: trunc i8
define spir_func i1 @optimized(ptr addrspace(4) %number) {
  %byte = load i8, ptr addrspace(4) %number
  %odd = trunc i8 %byte to i1
  ret i1 %odd
}

!0 = !{i8 0, i8 2}
