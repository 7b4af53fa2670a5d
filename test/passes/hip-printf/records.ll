; RUN: %opt -passes='hip-printf<contract=hipspv>' -S %s | FileCheck %s --implicit-check-not='@printf('
; RUN: %opt -passes='hip-post-link-passes<contract=hipspv>' %s | %spirv -o %t.spv

target triple = "spirv64"

@format = private addrspace(2) constant [5 x i8] c"%s%d\00"
@name = private addrspace(2) constant [3 x i8] c"ab\00"

; Version 1, then "ab%d" once, and "%s%d".
; CHECK: @__hipspv_printf_0 = {{.*}} [i32 1, i32 4, i32 1680171617, i32 4, i32 1680175909]

declare spir_func i32 @printf(ptr addrspace(2), ...)
declare spir_func i32 @__hipspv_eprintf(ptr addrspace(2), ...)

; CHECK-LABEL: @k(
; CHECK-NEXT: call spir_func void @hipspv.printf.literal.w(i32 0, i32 1, i64 -1)
; CHECK-NEXT: call spir_func void @hipspv.printf.literal.w(i32 0, i32 2, i64 2)
; CHECK-NEXT: call spir_func void @hipspv.printf.literal.p1.w(i32 1, i32 1, ptr addrspace(1) %text, i64 4294967295, i64 3)
; CHECK: call spir_func void @hipspv.printf.computed.p1.w(
define spir_kernel void @k(ptr addrspace(1) %text) {
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, ptr addrspace(2) @name, i32 -1)
  call spir_func i32 (ptr addrspace(2), ...) @__hipspv_eprintf(ptr addrspace(2) @format, ptr addrspace(2) @name, i32 2)
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, ptr addrspace(1) %text, i32 3)
  call spir_func i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) %text, i32 4)
  ret void
}
