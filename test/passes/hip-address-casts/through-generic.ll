; RUN: %opt -passes=hip-address-casts -S %s | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

; CHECK:      %[[GENERIC:.*]] = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
; CHECK-NEXT: %local = addrspacecast ptr addrspace(4) %[[GENERIC]] to ptr addrspace(3)
; CHECK-NEXT: %legal = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
define ptr addrspace(4) @casts(ptr addrspace(1) %p) {
  %local = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
  %legal = addrspacecast ptr addrspace(3) %local to ptr addrspace(4)
  ret ptr addrspace(4) %legal
}
