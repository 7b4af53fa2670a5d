; RUN: %opt -passes=hip-fold-pointer-casts -S %s | FileCheck %s

; CHECK-LABEL: @folded(
; CHECK-NEXT: %generic = addrspacecast ptr addrspace(1) %global to ptr addrspace(4)
; CHECK-NEXT: ret
define ptr addrspace(4) @folded(ptr addrspace(1) %global) {
  %address = ptrtoint ptr addrspace(1) %global to i64
  %generic = inttoptr i64 %address to ptr addrspace(4)
  ret ptr addrspace(4) %generic
}

; CHECK-LABEL: @left_alone(
; CHECK-COUNT-2: inttoptr
define void @left_alone(ptr addrspace(1) %global, ptr addrspace(3) %local) {
  %low_half = ptrtoint ptr addrspace(1) %global to i32
  %truncated = inttoptr i32 %low_half to ptr addrspace(4)
  %offset = ptrtoint ptr addrspace(3) %local to i64
  %untagged = inttoptr i64 %offset to ptr addrspace(4)
  ret void
}
