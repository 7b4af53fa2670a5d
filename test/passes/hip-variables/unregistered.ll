; chipStar 1.2.1 binds a template variable only if the host uses it. It must work either way.
; RUN: %opt -passes=hip-variables -S %s -o %t.ll
; RUN: echo 'define i32 @main() { %cell = alloca i32 \
; RUN:   %global = addrspacecast ptr %cell to ptr addrspace(1) \
; RUN:   call spir_kernel void @__chip_var_init_all() call spir_kernel void @__chip_reset_non_symbols() \
; RUN:   call spir_kernel void @count() call spir_kernel void @count() \
; RUN:   call spir_kernel void @__chip_var_bind_instance(ptr addrspace(1) %global) \
; RUN:   call spir_kernel void @__chip_var_init_instance() call spir_kernel void @count() \
; RUN:   %found = load volatile i32, ptr %cell call i32 (ptr, ...) @printf(ptr @format, i32 %found) \
; RUN:   ret i32 0 }' | cat %t.ll - | %lli | FileCheck %s
; CHECK: 40 41 40 41
target triple = "spirv64"

@instance = weak_odr addrspace(1) externally_initialized global i32 40
@format = constant [4 x i8] c"%d \00"
declare i32 @printf(ptr, ...)

define spir_kernel void @count() {
  %old = atomicrmw add ptr addrspace(1) @instance, i32 1 monotonic
  call i32 (ptr, ...) @printf(ptr @format, i32 %old)
  ret void
}
