; Integer intrinsics and widths become valid SPIR-V.
; RUN: %opt -passes=hip-post-link-passes %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=generic>' %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=intel-cpu;contract=hipspv>' %s | %spirv

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

define spir_kernel void @intrinsics(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %v0 = call {i32, i1} @llvm.sadd.with.overflow(i32 %a, i32 %b)
  store volatile {i32, i1} %v0, ptr addrspace(1) %out
  %v1 = call {i32, i1} @llvm.ssub.with.overflow(i32 %a, i32 %b)
  store volatile {i32, i1} %v1, ptr addrspace(1) %out
  %v2 = call {i32, i1} @llvm.smul.with.overflow(i32 %a, i32 %b)
  store volatile {i32, i1} %v2, ptr addrspace(1) %out
  %v3 = call {i32, i1} @llvm.uadd.with.overflow(i32 %a, i32 %b)
  store volatile {i32, i1} %v3, ptr addrspace(1) %out
  %v4 = call {i32, i1} @llvm.usub.with.overflow(i32 %a, i32 %b)
  store volatile {i32, i1} %v4, ptr addrspace(1) %out
  %v5 = call {i32, i1} @llvm.umul.with.overflow(i32 %a, i32 %b)
  store volatile {i32, i1} %v5, ptr addrspace(1) %out
  %v6 = call i32 @llvm.scmp(i32 %a, i32 %b)
  store volatile i32 %v6, ptr addrspace(1) %out
  %v7 = call i32 @llvm.ucmp(i32 %a, i32 %b)
  store volatile i32 %v7, ptr addrspace(1) %out
  %v8 = call i32 @llvm.smax(i32 %a, i32 %b)
  store volatile i32 %v8, ptr addrspace(1) %out
  %v9 = call i32 @llvm.umin(i32 %a, i32 %b)
  store volatile i32 %v9, ptr addrspace(1) %out
  %v10 = call i32 @llvm.sadd.sat(i32 %a, i32 %b)
  store volatile i32 %v10, ptr addrspace(1) %out
  %v11 = call i32 @llvm.uadd.sat(i32 %a, i32 %b)
  store volatile i32 %v11, ptr addrspace(1) %out
  %v12 = call i32 @llvm.ssub.sat(i32 %a, i32 %b)
  store volatile i32 %v12, ptr addrspace(1) %out
  %v13 = call i32 @llvm.usub.sat(i32 %a, i32 %b)
  store volatile i32 %v13, ptr addrspace(1) %out
  %v14 = call i32 @llvm.abs(i32 %a, i1 false)
  store volatile i32 %v14, ptr addrspace(1) %out
  %v15 = call i32 @llvm.ctlz(i32 %a, i1 false)
  store volatile i32 %v15, ptr addrspace(1) %out
  %v16 = call i32 @llvm.cttz(i32 %a, i1 false)
  store volatile i32 %v16, ptr addrspace(1) %out
  %v17 = call i32 @llvm.ctpop(i32 %a)
  store volatile i32 %v17, ptr addrspace(1) %out
  %v18 = call i32 @llvm.bswap(i32 %a)
  store volatile i32 %v18, ptr addrspace(1) %out
  %v19 = call i32 @llvm.bitreverse(i32 %a)
  store volatile i32 %v19, ptr addrspace(1) %out
  %v20 = call i32 @llvm.fshl(i32 %a, i32 %b, i32 %a)
  store volatile i32 %v20, ptr addrspace(1) %out
  %v21 = call i32 @llvm.fshr(i32 %a, i32 %b, i32 %a)
  store volatile i32 %v21, ptr addrspace(1) %out
  %v22 = freeze i32 %a
  store volatile i32 %v22, ptr addrspace(1) %out
  %v23 = add nsw i32 %a, %b
  store volatile i32 %v23, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @widths(ptr addrspace(1) %out) {
  %p = load volatile i1, ptr addrspace(1) %out
  %q = load volatile i1, ptr addrspace(1) %out
  %odd = load volatile i24, ptr addrspace(1) %out
  %wide = load volatile i128, ptr addrspace(1) %out
  %lanes = load volatile <4 x i24>, ptr addrspace(1) %out
  %v0 = add i1 %p, %q
  store volatile i1 %v0, ptr addrspace(1) %out
  %v1 = icmp ult i1 %p, %q
  store volatile i1 %v1, ptr addrspace(1) %out
  %v2 = mul i24 %odd, %odd
  store volatile i24 %v2, ptr addrspace(1) %out
  %v3 = mul i128 %wide, %wide
  store volatile i128 %v3, ptr addrspace(1) %out
  %v4 = add <4 x i24> %lanes, %lanes
  store volatile <4 x i24> %v4, ptr addrspace(1) %out
  ret void
}
