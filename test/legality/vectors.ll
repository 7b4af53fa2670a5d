; Vectors of any length and element become valid SPIR-V.
; RUN: %opt -passes=hip-post-link-passes %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=generic>' %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=intel-cpu;contract=hipspv>' %s | %spirv

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

define spir_kernel void @lengths(ptr addrspace(1) %out) {
  %a1 = load volatile <1 x i32>, ptr addrspace(1) %out
  %a3 = load volatile <3 x i32>, ptr addrspace(1) %out
  %a5 = load volatile <5 x i32>, ptr addrspace(1) %out
  %a32 = load volatile <32 x i32>, ptr addrspace(1) %out
  %v0 = add <1 x i32> %a1, %a1
  store volatile <1 x i32> %v0, ptr addrspace(1) %out
  %v1 = add <3 x i32> %a3, %a3
  store volatile <3 x i32> %v1, ptr addrspace(1) %out
  %v2 = add <5 x i32> %a5, %a5
  store volatile <5 x i32> %v2, ptr addrspace(1) %out
  %v3 = add <32 x i32> %a32, %a32
  store volatile <32 x i32> %v3, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @booleans(ptr addrspace(1) %out) {
  %a = load volatile <8 x i32>, ptr addrspace(1) %out
  %b = load volatile <4 x i32>, ptr addrspace(1) %out
  %eight = icmp eq <8 x i32> %a, zeroinitializer
  %four = icmp eq <4 x i32> %b, zeroinitializer
  %v0 = bitcast <8 x i1> %eight to i8
  store volatile i8 %v0, ptr addrspace(1) %out
  %v1 = bitcast <4 x i1> %four to i4
  store volatile i4 %v1, ptr addrspace(1) %out
  %v2 = call i1 @llvm.vector.reduce.or(<4 x i1> %four)
  store volatile i1 %v2, ptr addrspace(1) %out
  %v3 = call i32 @llvm.vector.reduce.add(<4 x i32> %b)
  store volatile i32 %v3, ptr addrspace(1) %out
  %v4 = call i32 @llvm.vector.reduce.umax(<4 x i32> %b)
  store volatile i32 %v4, ptr addrspace(1) %out
  %v5 = select <4 x i1> %four, <4 x i32> %b, <4 x i32> splat (i32 7)
  store volatile <4 x i32> %v5, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @pointers(ptr addrspace(1) %out) {
  %p = load volatile <2 x ptr addrspace(1)>, ptr addrspace(1) %out
  %i = load volatile <2 x i64>, ptr addrspace(1) %out
  %v0 = getelementptr i32, <2 x ptr addrspace(1)> %p, i64 1
  store volatile <2 x ptr addrspace(1)> %v0, ptr addrspace(1) %out
  %v1 = getelementptr i32, ptr addrspace(1) %out, <2 x i64> %i
  store volatile <2 x ptr addrspace(1)> %v1, ptr addrspace(1) %out
  ret void
}
