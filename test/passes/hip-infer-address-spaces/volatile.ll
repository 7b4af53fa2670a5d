; A volatile access gets its specific address space too, and stays volatile in SPIR-V.
; RUN: %opt -passes=hip-infer-address-spaces -S %s | tee %t | FileCheck %s
; RUN: %spirv %t -o %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

; CHECK: load volatile i32, ptr addrspace(1)
; CHECK: store volatile i32 %value, ptr addrspace(1)
; SPIRV: OpLoad {{.*}} Volatile
; SPIRV: OpStore {{.*}} Volatile
define spir_kernel void @k(ptr addrspace(1) %p) {
  %generic = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %next = getelementptr i32, ptr addrspace(4) %generic, i64 1
  %value = load volatile i32, ptr addrspace(4) %next
  store volatile i32 %value, ptr addrspace(4) %generic
  ret void
}
