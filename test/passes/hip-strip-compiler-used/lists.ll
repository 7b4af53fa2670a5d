; RUN: %opt -passes=hip-strip-compiler-used -S %s | FileCheck %s --implicit-check-not=@
; CHECK: @kept = addrspace(1) global i32 1

@kept = addrspace(1) global i32 1
@__hip_cuid_1234 = addrspace(1) global i8 0
@__hip_fatbin_1234 = external addrspace(1) constant i8
@llvm.used = appending global [1 x ptr addrspace(1)] [ptr addrspace(1) @kept], section "llvm.metadata"
@llvm.compiler.used = appending global [1 x ptr addrspace(1)] [ptr addrspace(1) @__hip_cuid_1234], section "llvm.metadata"
