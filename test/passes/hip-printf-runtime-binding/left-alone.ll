; DEFINE: %{bind} = %opt -passes=hip-printf-runtime-binding -S
; RUN: %{bind} %s | FileCheck %s --check-prefix=BOUND
; RUN: sed s/amdgcn-amd-amdhsa/r600--/ %s | %{bind} | FileCheck %s
; RUN: sed 's/^;openmp //' %s | %{bind} | FileCheck %s
; RUN: sed 's/^declare\(.*\)/define\1 { ret i32 0 }/' %s | %{bind} | FileCheck %s
; RUN: sed 's/^declare.*/& nobuiltin/' %s | %{bind} | FileCheck %s
; RUN: sed 's/^  call.*/& nobuiltin/' %s | %{bind} | FileCheck %s

; BOUND: call ptr addrspace(1) @__printf_alloc
; CHECK: call {{.*}} @printf(
; CHECK-NOT: {{__printf_alloc|llvm.printf.fmts}}

target triple = "amdgcn-amd-amdhsa"

@text = addrspace(4) constant [2 x i8] c"a\00"

declare i32 @printf(ptr addrspace(4), ...)

define void @f() {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @text)
  ret void
}

;openmp !llvm.module.flags = !{!0}
;openmp !0 = !{i32 7, !"openmp", i32 51}
