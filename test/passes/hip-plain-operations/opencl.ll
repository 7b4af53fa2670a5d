; RUN: not %opt -passes=hip-plain-operations %s -disable-output 2>&1 | FileCheck %s
; CHECK: barrier{{.*}} exists only in SPIR-V
; CHECK: compile its source again
target triple = "spirv64"

declare spir_func void @_Z7barrierj(i32)

define spir_kernel void @old() {
  call spir_func void @_Z7barrierj(i32 3)
  ret void
}
