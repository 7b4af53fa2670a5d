; RUN: not %opt -passes='hip-atomics<features=-atomic-int64>' -S %s 2>&1 | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

; CHECK: found 3 errors
define spir_kernel void @k(ptr addrspace(1) %p, ptr %private) {
  ; CHECK: error: an atomic of 32 bits with alignment 2 has no lowering
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic, align 2
  ; CHECK: error: an atomic of 128 bits with alignment 16 has no lowering
  atomicrmw fadd ptr addrspace(1) %p, <4 x float> zeroinitializer monotonic
  ; CHECK: error: this needs 64-bit atomics, and device 'chipstar' lacks feature 'atomic-int64'
  atomicrmw add ptr addrspace(1) %p, i64 1 monotonic
  atomicrmw add ptr %private, i64 1 monotonic
  ret void
}
