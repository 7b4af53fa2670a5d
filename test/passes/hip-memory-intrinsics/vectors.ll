; A copy of 16 bytes between aligned memory and a local array is one access each way, and such arrays
; are aligned for it.
; RUN: %opt -passes=hip-memory-intrinsics -S %s | FileCheck %s
target triple = "spirv64"

; CHECK-LABEL: @staged(
; CHECK: %array = alloca [16 x i16], align 16
; CHECK: %small = alloca [2 x i16], align 2
; CHECK: [[IN:%.*]] = load <4 x i32>, ptr addrspace(1) %in, align 16
; CHECK: store <4 x i32> [[IN]], ptr %half, align 2
; CHECK: [[OUT:%.*]] = load <4 x i32>, ptr %array, align 16
; CHECK: store <4 x i32> [[OUT]], ptr addrspace(1) %out, align 16
; CHECK: call void @llvm.memcpy{{.*}}align 2 %out
define spir_kernel void @staged(ptr addrspace(1) %in, ptr addrspace(1) %out, i64 %index) {
  %array = alloca [16 x i16], align 2
  %small = alloca [2 x i16], align 2
  %half = getelementptr [8 x i16], ptr %array, i64 %index
  call void @llvm.memcpy.p0.p1.i64(ptr align 2 %half, ptr addrspace(1) align 16 %in, i64 16, i1 false)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) align 16 %out, ptr align 2 %array, i64 16, i1 false)
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 2 %out, ptr addrspace(1) align 16 %in, i64 16, i1 false)
  ret void
}
