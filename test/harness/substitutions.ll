; lli runs a device module on the host, and the SPIR-V check accepts only what is valid.
; RUN: split-file %s %t
; RUN: %lli %t/host.ll | FileCheck %s
; RUN: llvm-as -disable-verify < %t/host.ll | %lli | FileCheck %s
; CHECK: stored 42
; RUN: %spirv %t/valid.ll -o %t/valid.spv
; RUN: spirv-dis %t/valid.spv | FileCheck %s --check-prefix=SPIRV
; SPIRV: OpEntryPoint Kernel {{.*}} "store"
; RUN: not %spirv %t/invalid.ll

;--- host.ll
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

@cell = addrspace(1) global i32 0
@format = addrspace(2) constant [11 x i8] c"stored %d\0A\00"

declare spir_func i32 @printf(ptr addrspace(2), ...)

define spir_kernel void @store(ptr addrspace(1) %out) {
  %generic = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  store i32 42, ptr addrspace(4) %generic
  ret void
}

define i32 @main() {
  call spir_kernel void @store(ptr addrspace(1) @cell)
  %value = load i32, ptr addrspace(1) @cell
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, i32 %value)
  ret i32 0
}

;--- valid.ll
target triple = "spirv64"

define spir_kernel void @store(ptr addrspace(1) %out) {
  store i32 42, ptr addrspace(1) %out
  ret void
}

;--- invalid.ll
target triple = "spirv64"

define spir_kernel void @store(ptr addrspace(1) %out, <5 x i32> %value) {
  store <5 x i32> %value, ptr addrspace(1) %out
  ret void
}
