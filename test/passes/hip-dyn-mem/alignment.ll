; Drivers align the block to 128 bytes. More matters only to a program that looks at addresses.
; RUN: %opt '-passes=hip-dyn-mem<contract=hipspv>' -S %s | FileCheck %s
; CHECK: @kernel(ptr addrspace(1) %out, ptr addrspace(3) align 128 {{.*}} %padded_dynamic_shared)
; CHECK: and i64 %{{.*}}, 255
; RUN: not %opt -passes=hip-dyn-mem -S %s 2>&1 | FileCheck %s --check-prefix=ERROR
; ERROR: error: 'tile' cannot be aligned to 256 bytes
; RUN: grep -v ptrtoint %s | %opt -passes=hip-dyn-mem -S | FileCheck %s --check-prefix=UNSEEN
; UNSEEN: @kernel(ptr addrspace(1) %out, ptr addrspace(3) align 128 {{.*}} %dynamic_shared)

@tile = external addrspace(3) global [0 x i32], align 256

define spir_kernel void @kernel(ptr addrspace(1) %out) {
  store i32 0, ptr addrspace(3) @tile
  store i64 ptrtoint (ptr addrspace(3) @tile to i64), ptr addrspace(1) %out
  ret void
}
