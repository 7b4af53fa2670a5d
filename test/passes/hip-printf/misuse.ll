; RUN: not %opt -passes=hip-printf -disable-output %s 2>&1 | FileCheck %s
; CHECK: error: the address of 'printf' is taken
; CHECK: error: this call to printf has no format

target triple = "spirv64"

declare spir_func i32 @printf(...)

define spir_kernel void @k(ptr addrspace(1) %out) {
  store ptr @printf, ptr addrspace(1) %out
  call spir_func i32 (...) @printf(i32 1)
  ret void
}
