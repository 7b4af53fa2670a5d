; RUN: %opt -passes=hip-own-parameters -S %s | FileCheck %s
target triple = "spirv64"

; CHECK-LABEL: @written(
; CHECK: [[COPY:%.+]] = alloca [4 x i32]
; CHECK: call void @llvm.memcpy{{.*}}[[COPY]], ptr {{.*}}%bins, i64 16
; CHECK: getelementptr i32, ptr [[COPY]], i64 %i
define spir_kernel void @written(ptr byval([4 x i32]) %bins, i64 %i) {
  %bin = getelementptr i32, ptr %bins, i64 %i
  store i32 0, ptr %bin
  ret void
}

; CHECK-LABEL: @only_read(
; CHECK-NOT: alloca
define spir_kernel void @only_read(ptr byval([4 x i32]) %bins, i64 %i, ptr addrspace(1) %out) {
  %bin = getelementptr i32, ptr %bins, i64 %i
  %count = load i32, ptr %bin
  store i32 %count, ptr addrspace(1) %out
  ret void
}
