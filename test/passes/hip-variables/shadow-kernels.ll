; RUN: %opt -passes=hip-post-link-passes -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='define spir_kernel' --implicit-check-not='define hidden' --implicit-check-not='@counter ' < %t.ll
; RUN: %spirv %t.ll
target triple = "spirv64"

; A zeroed variable has no image.
; CHECK-NOT: 67108864
@counter = addrspace(1) externally_initialized global i32 5, align 16
@zeroed = addrspace(1) externally_initialized global [67108864 x i32] zeroinitializer
@all = addrspace(1) externally_initialized global ptr addrspace(1) @all
@local_static = internal addrspace(1) global i32 3
@__chipspv_device_heap = weak addrspace(1) global ptr addrspace(4) null

; CHECK: define spir_kernel void @kernel(ptr addrspace(1) %out)
define spir_kernel void @kernel(ptr addrspace(1) %out) {
  %a = atomicrmw add ptr addrspace(1) @counter, i32 1 monotonic
  %b = atomicrmw add ptr addrspace(1) @local_static, i32 %a monotonic
  store i32 %b, ptr addrspace(1) %out
  ret void
}

; CHECK: define hidden spir_kernel void @__chip_var_info_counter(
; CHECK: store i64 4,
; CHECK: store i64 16,
; CHECK: store i64 1,
; CHECK: define hidden spir_kernel void @__chip_var_bind_counter(ptr addrspace(1) %0)
; CHECK: define hidden spir_kernel void @__chip_var_init_counter()
; CHECK: define hidden spir_kernel void @__chip_var_info_zeroed(
; CHECK: store i64 268435456,
; CHECK: define hidden spir_kernel void @__chip_var_bind_zeroed(
; CHECK: define hidden spir_kernel void @__chip_var_init_zeroed()
; CHECK: define hidden spir_kernel void @__chip_var_info_all(
; CHECK: define hidden spir_kernel void @__chip_var_bind_all(
; CHECK: define hidden spir_kernel void @__chip_var_init_all()
; CHECK: define hidden spir_kernel void @__chip_reset_non_symbols()
