; RUN: %opt -passes=hip-flatten -S %s | FileCheck %s
target triple = "spirv64"

declare spir_func void @__hipspv_barrier() convergent

define internal spir_func void @waits() noinline {
  call spir_func void @__hipspv_barrier()
  ret void
}

define internal spir_func i32 @stays(i32 %n) noinline {
  %square = mul i32 %n, %n
  ret i32 %square
}

define internal spir_func void @put(ptr addrspace(4) %to, i32 %n) {
  store i32 %n, ptr addrspace(4) %to
  ret void
}

; CHECK-LABEL: @kernel(
; CHECK: call spir_func void @__hipspv_barrier()
; CHECK-NEXT: %square = call spir_func i32 @stays(i32 %n)
; CHECK-NEXT: store i32 %square, ptr addrspace(1) %out
define spir_kernel void @kernel(ptr addrspace(1) %out, i32 %n) {
  %generic = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  call spir_func void @waits()
  %square = call spir_func i32 @stays(i32 %n)
  call spir_func void @put(ptr addrspace(4) %generic, i32 %square)
  ret void
}
