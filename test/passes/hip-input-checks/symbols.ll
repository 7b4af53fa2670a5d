; Symbols that the passes give a meaning must have its type. No later pass meets them.
; RUN: not %opt -passes=hip-post-link-passes -disable-output %s 2>&1 | FileCheck %s
; CHECK: hipspv found 5 errors
target triple = "spirv64"

; CHECK: error: '__hipspv_abort' is declared as 'i32 ()', but must be 'void (i32)'
; CHECK-NEXT: note: in '__hipspv_abort'
; CHECK-NEXT: note: called from kernel 'kernel'
declare spir_func i32 @__hipspv_abort()
; CHECK: error: '__hipspv_heap' is declared as 'i64 (i32)', but must be 'ptr addrspace(1) (i32)'
declare spir_func i64 @__hipspv_heap(i32)
; CHECK: error: '__hipspv_ballot' is declared as 'i64 (i32)', but must be 'i32 (i32)'
declare spir_func i64 @__hipspv_ballot(i32)
declare spir_func i32 @__hipspv_shuffle(i32, i32)
; CHECK: error: '_chip_tex2df' is declared as 'float (i8)', but must be '<4 x float> (ptr addrspace(4), <2 x float>)'
declare spir_func float @_chip_tex2df(i8)
; CHECK: error: '__chipspv_abort_called' must be an 'i32' in global memory
@__chipspv_abort_called = addrspace(1) externally_initialized global i8 0

define spir_kernel void @kernel() {
  call spir_func i32 @__hipspv_abort()
  call spir_func i64 @__hipspv_heap(i32 1)
  call spir_func i64 @__hipspv_ballot(i32 1)
  call spir_func i32 @__hipspv_shuffle(i32 1, i32 2)
  call spir_func float @_chip_tex2df(i8 0)
  ret void
}
