; A driver's function takes no tagged pointer, and the CPU drivers' own test of a space is always true.
; RUN: not %opt -passes=hip-tag-pointers -disable-output %s 2>&1 | FileCheck %s
; CHECK: error: the space of a pointer cannot be told
target triple = "spirv64"

declare spir_func void @foreign(ptr addrspace(4))
declare spir_func ptr addrspace(3) @__to_local(ptr addrspace(4))

define spir_func ptr addrspace(3) @f(ptr addrspace(4) %p) {
  call spir_func void @foreign(ptr addrspace(4) %p)
  %local = call spir_func ptr addrspace(3) @__to_local(ptr addrspace(4) %p)
  ret ptr addrspace(3) %local
}
