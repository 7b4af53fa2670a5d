; Atomics of every kind become valid SPIR-V.
; RUN: %opt -passes=hip-post-link-passes %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=generic>' %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=intel-cpu;contract=hipspv>' %s | %spirv

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

define spir_kernel void @atomics(ptr addrspace(1) %out) {
  %v0 = atomicrmw add ptr addrspace(1) %out, i8 1 seq_cst
  store volatile i8 %v0, ptr addrspace(1) %out
  %v1 = atomicrmw add ptr addrspace(1) %out, i16 1 seq_cst
  store volatile i16 %v1, ptr addrspace(1) %out
  %v2 = atomicrmw add ptr addrspace(1) %out, i32 1 seq_cst
  store volatile i32 %v2, ptr addrspace(1) %out
  %v3 = atomicrmw add ptr addrspace(1) %out, i64 1 seq_cst
  store volatile i64 %v3, ptr addrspace(1) %out
  %v4 = atomicrmw nand ptr addrspace(1) %out, i32 5 seq_cst
  store volatile i32 %v4, ptr addrspace(1) %out
  %v5 = atomicrmw uinc_wrap ptr addrspace(1) %out, i32 5 seq_cst
  store volatile i32 %v5, ptr addrspace(1) %out
  %v6 = atomicrmw udec_wrap ptr addrspace(1) %out, i32 5 seq_cst
  store volatile i32 %v6, ptr addrspace(1) %out
  %v7 = atomicrmw umax ptr addrspace(1) %out, i32 5 seq_cst
  store volatile i32 %v7, ptr addrspace(1) %out
  %v8 = atomicrmw fadd ptr addrspace(1) %out, float 1.0 seq_cst
  store volatile float %v8, ptr addrspace(1) %out
  %v9 = atomicrmw fsub ptr addrspace(1) %out, float 1.0 seq_cst
  store volatile float %v9, ptr addrspace(1) %out
  %v10 = atomicrmw fmax ptr addrspace(1) %out, float 1.0 seq_cst
  store volatile float %v10, ptr addrspace(1) %out
  %v11 = atomicrmw xchg ptr addrspace(1) %out, float 1.0 seq_cst
  store volatile float %v11, ptr addrspace(1) %out
  %v12 = atomicrmw fadd ptr addrspace(1) %out, double 1.0 seq_cst
  store volatile double %v12, ptr addrspace(1) %out
  %v13 = atomicrmw fadd ptr addrspace(1) %out, half 1.0 seq_cst
  store volatile half %v13, ptr addrspace(1) %out
  %v14 = atomicrmw xchg ptr addrspace(1) %out, ptr addrspace(1) %out seq_cst
  store volatile ptr addrspace(1) %v14, ptr addrspace(1) %out
  %v15 = cmpxchg ptr addrspace(1) %out, i8 0, i8 1 acq_rel monotonic
  store volatile {i8, i1} %v15, ptr addrspace(1) %out
  %v16 = cmpxchg ptr addrspace(1) %out, i32 0, i32 1 acq_rel monotonic
  store volatile {i32, i1} %v16, ptr addrspace(1) %out
  %v17 = cmpxchg ptr addrspace(1) %out, ptr addrspace(1) null, ptr addrspace(1) %out acq_rel monotonic
  store volatile {ptr addrspace(1), i1} %v17, ptr addrspace(1) %out
  %v18 = load atomic float, ptr addrspace(1) %out acquire, align 4
  store volatile float %v18, ptr addrspace(1) %out
  fence seq_cst
  ret void
}
