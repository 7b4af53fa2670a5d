; Floating-point intrinsics and types become valid SPIR-V.
; RUN: %opt -passes=hip-post-link-passes %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=generic>' %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=intel-cpu;contract=hipspv>' %s | %spirv

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

define spir_kernel void @intrinsics(ptr addrspace(1) %out, float %x, float %y, i32 %n) {
  %v0 = call float @llvm.canonicalize(float %x)
  store volatile float %v0, ptr addrspace(1) %out
  %v1 = call float @llvm.exp10(float %x)
  store volatile float %v1, ptr addrspace(1) %out
  %v2 = call float @llvm.fabs(float %x)
  store volatile float %v2, ptr addrspace(1) %out
  %v3 = call float @llvm.sqrt(float %x)
  store volatile float %v3, ptr addrspace(1) %out
  %v4 = call float @llvm.roundeven(float %x)
  store volatile float %v4, ptr addrspace(1) %out
  %v5 = call float @llvm.tan(float %x)
  store volatile float %v5, ptr addrspace(1) %out
  %v6 = call float @llvm.minimum(float %x, float %y)
  store volatile float %v6, ptr addrspace(1) %out
  %v7 = call float @llvm.minnum(float %x, float %y)
  store volatile float %v7, ptr addrspace(1) %out
  %v8 = call float @llvm.copysign(float %x, float %y)
  store volatile float %v8, ptr addrspace(1) %out
  %v9 = call float @llvm.ldexp(float %x, i32 %n)
  store volatile float %v9, ptr addrspace(1) %out
  %v10 = call float @llvm.powi(float %x, i32 %n)
  store volatile float %v10, ptr addrspace(1) %out
  %v11 = call i64 @llvm.llrint(float %x)
  store volatile i64 %v11, ptr addrspace(1) %out
  %v12 = call i64 @llvm.lround(float %x)
  store volatile i64 %v12, ptr addrspace(1) %out
  %v13 = call i64 @llvm.fptosi.sat(float %x)
  store volatile i64 %v13, ptr addrspace(1) %out
  %v14 = call float @llvm.fmuladd(float %x, float %y, float %y)
  store volatile float %v14, ptr addrspace(1) %out
  %v15 = call {float, i32} @llvm.frexp(float %x)
  store volatile {float, i32} %v15, ptr addrspace(1) %out
  %v16 = call i1 @llvm.is.fpclass(float %x, i32 519)
  store volatile i1 %v16, ptr addrspace(1) %out
  %v17 = frem float %x, %y
  store volatile float %v17, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @narrow(ptr addrspace(1) %out) {
  %h = load volatile half, ptr addrspace(1) %out
  %b = load volatile bfloat, ptr addrspace(1) %out
  %v = load volatile <2 x half>, ptr addrspace(1) %out
  %c = fcmp ogt <2 x half> %v, zeroinitializer
  %v0 = fadd half %h, %h
  store volatile half %v0, ptr addrspace(1) %out
  %v1 = fadd bfloat %b, %b
  store volatile bfloat %v1, ptr addrspace(1) %out
  %v2 = uitofp <2 x i1> %c to <2 x half>
  store volatile <2 x half> %v2, ptr addrspace(1) %out
  ret void
}
