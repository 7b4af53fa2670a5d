; RUN: not %opt '-passes=hip-spill-parameters<max-parameter-bytes=64>' -S %s 2>&1 | FileCheck %s --check-prefix=ERROR
; ERROR: error: the parameters of 'scalars' cannot be made to fit in 64 bytes
; ERROR: error: the parameters of 'too_large' cannot be made to fit

; RUN: %opt '-passes=hip-spill-parameters<max-parameter-bytes=64;contract=hipspv>' -S %s | FileCheck %s
; CHECK: @scalars(ptr addrspace(1) %out, i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i8 %small, ptr addrspace(1) {{.*}} %argument_buffer)
; CHECK: [[AT:%.*]] = getelementptr i8, ptr addrspace(1) %argument_buffer, i64 16
; CHECK: [[H:%.*]] = load i64, ptr addrspace(1) [[AT]], align 8
; CHECK: store i64 [[H]], ptr addrspace(1) %out
target triple = "spirv64"

define spir_kernel void @scalars(ptr addrspace(1) %out, i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i8 %small, i64 %g, i64 %h) {
  store i64 %h, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @too_large(ptr byval([65536 x i8]) %table) {
  ret void
}
