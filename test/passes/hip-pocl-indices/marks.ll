; RUN: %opt -passes=hip-pocl-indices -S %s | FileCheck %s
target triple = "spirv64"

declare spir_func i64 @_Z12get_local_idj(i32)

; CHECK-LABEL: @strided(
; CHECK: [[POCL:%.+]] = call {{.*}}i1 @_Z20__spirv_SpecConstantib(i32 1213399042, i1 false)
; CHECK: [[ZERO:%.+]] = select i1 [[POCL]],
; CHECK: [[SUM:%.+]] = add i64 %product, [[ZERO]]
; CHECK-NEXT: and i64 [[SUM]], 63
define spir_kernel void @strided(ptr addrspace(1) %out) {
  %thread = call spir_func i64 @_Z12get_local_idj(i32 0)
  %product = mul i64 %thread, 3
  %index = and i64 %product, 63
  %place = getelementptr i64, ptr addrspace(1) %out, i64 %index
  store i64 %thread, ptr addrspace(1) %place
  ret void
}

; One index steps by one, and the other mask is no index.
; CHECK-LABEL: @left_alone(
; CHECK-NOT: SpecConstant
; CHECK: ret void
define spir_kernel void @left_alone(ptr addrspace(1) %out) {
  %thread = call spir_func i64 @_Z12get_local_idj(i32 0)
  %index = and i64 %thread, 63
  %product = mul i64 %thread, 3
  %value = and i64 %product, 63
  %place = getelementptr i64, ptr addrspace(1) %out, i64 %index
  store i64 %value, ptr addrspace(1) %place
  ret void
}
