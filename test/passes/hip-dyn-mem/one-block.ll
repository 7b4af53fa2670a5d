; RUN: split-file %s %t
; RUN: %opt -passes=hip-dyn-mem -S %t/arrays.ll | FileCheck %s --implicit-check-not=@words --implicit-check-not=@legacy
; RUN: not %opt -passes=hip-dyn-mem -S %t/initial-value.ll 2>&1 | FileCheck %s --check-prefix=ERROR
; ERROR: error: an initial value holds the address of 'words'

; CHECK: @fixed = internal addrspace(3) global
; CHECK: define internal spir_func void @helper(i1 %which, ptr addrspace(3) align 64 %dynamic_shared)
; CHECK: getelementptr i8, ptr addrspace(3) %dynamic_shared, i64 8
; CHECK: define spir_kernel void @user(i32 %n, ptr addrspace(3) align 64 {{.*}} %dynamic_shared)
; CHECK-NEXT: store i32 %n, ptr addrspace(3) %dynamic_shared
; CHECK-NEXT: call spir_func void @helper(i1 true, ptr addrspace(3) %dynamic_shared)
; CHECK: define spir_kernel void @bystander()

;--- arrays.ll
target triple = "spirv64"

@words = external addrspace(3) global [0 x i32], align 4
@legacy = addrspace(3) global [4294967295 x i8] undef, align 64
@fixed = internal addrspace(3) global [4 x i32] undef

define internal spir_func void @helper(i1 %which) {
entry:
  switch i1 %which, label %join [ i1 true, label %join ]
join:
  %address = phi ptr addrspace(4) [ addrspacecast (ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @legacy, i64 8) to ptr addrspace(4)), %entry ], [ addrspacecast (ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @legacy, i64 8) to ptr addrspace(4)), %entry ]
  store i8 1, ptr addrspace(4) %address
  ret void
}

define spir_kernel void @user(i32 %n) {
  store i32 %n, ptr addrspace(3) @words
  call spir_func void @helper(i1 true)
  ret void
}

define spir_kernel void @bystander() {
  store i32 0, ptr addrspace(3) @fixed
  ret void
}

;--- initial-value.ll
@words = external addrspace(3) global [0 x i32]
@pointer = addrspace(1) global ptr addrspace(3) @words
