; RUN: %opt -passes='hip-tile-addresses<contract=hipspv>' -S %s | FileCheck %s
; RUN: %opt -passes='hip-tile-addresses<contract=chipstar>' -S %s | not grep SpecConstant
target triple = "spirv64"

@tile = internal addrspace(3) global [16 x [16 x i32]] undef

declare spir_func void @_Z7barrierj(i32) convergent
declare spir_func i64 @_Z12get_local_idj(i32)

; CHECK-LABEL: @tiled(
; CHECK:      loop:
; CHECK-NEXT:   store i32 1, ptr addrspace(3) %a
; CHECK-NEXT:   call spir_func void @_Z7barrierj
; CHECK-NEXT:   call {{.*}}SpecConstantii(i32 1213399041, i32 0)
; CHECK:        load i8, ptr addrspace(3) %a
; CHECK:        [[ROW:%.+]] = add i64 %row, %
; CHECK-NEXT:   [[A:%.+]] = getelementptr {{.*}} @tile, i64 [[ROW]], i64 0
; CHECK-NEXT:   load i32, ptr addrspace(3) [[A]]
; CHECK-NEXT:   [[B:%.+]] = getelementptr {{.*}} @tile, i64 [[ROW]], i64 1
; CHECK-NEXT:   load i32, ptr addrspace(3) [[B]]
; CHECK-NEXT:   [[C:%.+]] = getelementptr i32, ptr addrspace(3) [[B]], i64 1
; CHECK-NEXT:   load i32, ptr addrspace(3) [[C]]
; CHECK-NEXT:   [[NEXT:%.+]] = add i64 [[ROW]], 1
; CHECK-NEXT:   [[D:%.+]] = getelementptr {{.*}} @tile, i64 [[NEXT]], i64 0
; CHECK-NEXT:   store i32 2, ptr addrspace(3) [[D]]
; CHECK-NEXT:   load volatile i32, ptr addrspace(3) %a
define spir_kernel void @tiled(i64 %x, i64 %y, i1 %again) {
entry:
  %row = xor i64 %x, %y
  %a = getelementptr [16 x i32], ptr addrspace(3) @tile, i64 %row, i64 0
  %b = getelementptr [16 x i32], ptr addrspace(3) @tile, i64 %row, i64 1
  %c = getelementptr i32, ptr addrspace(3) %b, i64 1
  %next = add i64 %row, 1
  %d = getelementptr [16 x i32], ptr addrspace(3) @tile, i64 %next, i64 0
  br label %loop
loop:
  store i32 1, ptr addrspace(3) %a
  call spir_func void @_Z7barrierj(i32 3)
  load i32, ptr addrspace(3) %a
  load i32, ptr addrspace(3) %b
  load i32, ptr addrspace(3) %c
  store i32 2, ptr addrspace(3) %d
  load volatile i32, ptr addrspace(3) %a
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @from_thread_index(
; CHECK:      [[ID:%.+]] = add i64 %id, %
; CHECK-NEXT: trunc i64 [[ID]] to i32
define spir_kernel void @from_thread_index() {
entry:
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %x = trunc i64 %id to i32
  %a = getelementptr [16 x [16 x i32]], ptr addrspace(3) @tile, i32 0, i32 0, i32 %x
  %b = getelementptr [16 x [16 x i32]], ptr addrspace(3) @tile, i32 0, i32 1, i32 %x
  %c = getelementptr [16 x [16 x i32]], ptr addrspace(3) @tile, i32 0, i32 2, i32 %x
  %d = getelementptr [16 x [16 x i32]], ptr addrspace(3) @tile, i32 0, i32 3, i32 %x
  br label %later
later:
  call spir_func void @_Z7barrierj(i32 3)
  load i32, ptr addrspace(3) %a
  load i32, ptr addrspace(3) %b
  load i32, ptr addrspace(3) %c
  load i32, ptr addrspace(3) %d
  ret void
}

; CHECK-LABEL: @too_few(
; CHECK-NOT: call {{.*}}SpecConstant
; CHECK: ret void
define spir_kernel void @too_few(i64 %x, i64 %y) {
entry:
  %row = xor i64 %x, %y
  %a = getelementptr [16 x i32], ptr addrspace(3) @tile, i64 %row, i64 0
  br label %later
later:
  call spir_func void @_Z7barrierj(i32 3)
  load i32, ptr addrspace(3) %a
  load i32, ptr addrspace(3) %a
  load i32, ptr addrspace(3) %a
  load i32, ptr addrspace(3) %a
  ret void
}
