; RUN: %opt -passes=hip-fold-pointer-casts,hip-infer-address-spaces -S %s | FileCheck %s --implicit-check-not='addrspace(4)'
target triple = "spirv64"

@tile = internal addrspace(3) global [4 x i32] undef

; CHECK: load i32, ptr addrspace(3) @tile
; CHECK: store i32 %value, ptr addrspace(1)
define spir_kernel void @kernel(ptr addrspace(1) %out, i64 %index) {
  %address = ptrtoint ptr addrspace(1) %out to i64
  %generic = inttoptr i64 %address to ptr addrspace(4)
  %at = getelementptr i32, ptr addrspace(4) %generic, i64 %index
  %value = load i32, ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4))
  store i32 %value, ptr addrspace(4) %at
  ret void
}
