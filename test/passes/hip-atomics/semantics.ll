; Scopes and orderings reach SPIR-V, which one thread's results cannot show.
; RUN: %opt -passes='hip-atomics<device=generic>' -S %s | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %global, ptr addrspace(3) %local) {
  ; CHECK: AtomicIAddPU3AS1iiii(ptr addrspace(1) %global, i32 0, i32 0, i32 1)
  atomicrmw add ptr addrspace(1) %global, i32 1 monotonic
  ; CHECK: AtomicUMaxPU3AS1mjjm(ptr addrspace(1) %global, i32 1, i32 776, i64 1)
  atomicrmw umax ptr addrspace(1) %global, i64 1 syncscope("agent") acq_rel
  ; CHECK: AtomicFAddEXTPU3AS3fiif(ptr addrspace(3) %local, i32 2, i32 772, float -1.0
  atomicrmw fsub ptr addrspace(3) %local, float 1.0 release
  ; CHECK: AtomicCompareExchange{{.*}}(ptr addrspace(1) %global, i32 2, i32 776, i32 770, i32 6, i32 5)
  cmpxchg ptr addrspace(1) %global, i32 5, i32 6 syncscope("workgroup") release acquire
  ; CHECK: MemoryBarrierii(i32 1, i32 784)
  fence syncscope("device") seq_cst
  ret void
}
