; The ballot needs a built-in whose name the module has declared with another type.
; RUN: not %opt -passes=hip-post-link-passes -disable-output %s 2>&1 | FileCheck %s
target triple = "spirv64"

; CHECK: error: the module's 'get_local_id(unsigned int)' has the name of a built-in, but not its type
; CHECK: note: called from kernel 'kernel'
declare spir_func i32 @_Z12get_local_idj(i32)
declare spir_func i32 @__hipspv_ballot(i32)

define spir_kernel void @kernel(ptr addrspace(1) %out) {
  %thread = call spir_func i32 @_Z12get_local_idj(i32 0)
  %votes = call spir_func i32 @__hipspv_ballot(i32 %thread)
  store i32 %votes, ptr addrspace(1) %out
  ret void
}
