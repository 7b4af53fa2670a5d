; RUN: %opt -passes=hip-spin-loops -S %s | FileCheck %s --implicit-check-not='call {{.*}}@hipspv.yield'
target triple = "spirv64"

; A thread that gets the lock at once does not yield.
; CHECK-LABEL: @lock(
; CHECK: call spir_func void @hipspv.yield()
; CHECK-NEXT: br label %try
define spir_kernel void @lock(ptr addrspace(1) %lock) {
entry:
  br label %try
try:
  %pair = cmpxchg ptr addrspace(1) %lock, i32 0, i32 1 monotonic monotonic
  %has = extractvalue { i32, i1 } %pair, 1
  br i1 %has, label %end, label %try
end:
  ret void
}

; CHECK-LABEL: @retry(
define spir_kernel void @retry(ptr addrspace(1) %word) {
entry:
  br label %try
try:
  %seen = phi i32 [ 0, %entry ], [ %old, %try ]
  %new = mul i32 %seen, 3
  %pair = cmpxchg ptr addrspace(1) %word, i32 %seen, i32 %new monotonic monotonic
  %old = extractvalue { i32, i1 } %pair, 0
  %has = extractvalue { i32, i1 } %pair, 1
  br i1 %has, label %end, label %try
end:
  ret void
}

; CHECK-LABEL: @walk(
define spir_kernel void @walk(ptr addrspace(1) %parents) {
entry:
  br label %step
step:
  %node = phi i32 [ 0, %entry ], [ %parent, %step ]
  %place = getelementptr i32, ptr addrspace(1) %parents, i32 %node
  %parent = load volatile i32, ptr addrspace(1) %place
  %is_root = icmp eq i32 %parent, %node
  br i1 %is_root, label %end, label %step
end:
  ret void
}
