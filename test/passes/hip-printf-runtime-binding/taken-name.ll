; RUN: not %opt -passes=hip-printf-runtime-binding -disable-output %s 2>&1 | FileCheck %s
; CHECK: error: printf needs the name '__printf_alloc'

target triple = "amdgcn-amd-amdhsa"

@text = addrspace(4) constant [2 x i8] c"a\00"
@__printf_alloc = addrspace(1) global i32 0

declare i32 @printf(ptr addrspace(4), ...)

define void @f() {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @text)
  ret void
}
