; Repeated edges, blocks in any order and traps become valid SPIR-V.
; RUN: %opt -passes=hip-post-link-passes %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=generic>' %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=intel-cpu;contract=hipspv>' %s | %spirv

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

define spir_kernel void @edges(ptr addrspace(1) %out, i32 %n) {
entry:
  switch i32 %n, label %other [i32 1, label %join i32 2, label %join]
other:
  br label %join
join:
  %r = phi i32 [7, %entry], [7, %entry], [%n, %other]
  store i32 %r, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @order(ptr addrspace(1) %out, i32 %n) {
  br label %first
second:
  store i32 %r, ptr addrspace(1) %out
  br label %last
first:
  %r = add i32 %n, 1
  br label %second
last:
  ret void
}

define spir_kernel void @traps(ptr addrspace(1) %out) {
  call void @llvm.trap()
  ret void
}
