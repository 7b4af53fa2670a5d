; RUN: %opt -passes=hip-short-offsets -S %s | FileCheck %s
target triple = "spirv64"

declare spir_func i64 @_Z12get_local_idj(i32)

; CHECK-LABEL: @wraps(
; CHECK: [[LOW:%.+]] = trunc i64 %index to i32
; CHECK-NEXT: [[SIGNED:%.+]] = sext i32 [[LOW]] to i64
; CHECK-NEXT: getelementptr i32, ptr addrspace(3) %tile, i64 [[SIGNED]]
; CHECK-NEXT: getelementptr i8, ptr addrspace(3) %tile, i64 -4
define spir_func void @wraps(ptr addrspace(3) %tile, i32 %n) {
  %index = zext i32 %n to i64
  %a = getelementptr inbounds i32, ptr addrspace(3) %tile, i64 %index
  %b = getelementptr inbounds i8, ptr addrspace(3) %tile, i64 17179869180
  ret void
}

; CHECK-LABEL: @left_alone(
; CHECK-NOT: sext
define spir_func void @left_alone(ptr addrspace(3) %tile, ptr addrspace(1) %global, i32 %n) {
  %index = zext i32 %n to i64
  %a = getelementptr i32, ptr addrspace(1) %global, i64 %index
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %thread = and i64 %id, 4294967295
  %b = getelementptr i32, ptr addrspace(3) %tile, i64 %thread
  ret void
}
