; RUN: %opt -passes=hip-uninitialized -S %s | FileCheck %s
target triple = "spirv64"

; CHECK: memset{{.*}}%small, i8 0, i64 16
; CHECK-NOT: memset
; CHECK: %chosen = select i1 %set, i32 %x, i32 0
define spir_func i32 @unset(i1 %set, i32 %x) "hipspv-deferred-level"="2" {
  %small = alloca [4 x i32]
  %large = alloca [400 x i32]
  %chosen = select i1 %set, i32 %x, i32 undef
  ret i32 %chosen
}
