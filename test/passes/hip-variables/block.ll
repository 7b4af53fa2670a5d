; RUN: %opt -passes=hip-variables -S %s | FileCheck %s --implicit-check-not=__chip_var
target triple = "spirv64"

@__hipspv_contract_1 = weak addrspace(1) externally_initialized global i32 0
@flag = addrspace(1) externally_initialized global i8 0
@wide = addrspace(1) externally_initialized global [2 x i64] [i64 0, i64 9], align 64
@unnamed_by_host = internal addrspace(1) global ptr addrspace(1) @flag
; CHECK: @table = internal addrspace(1) constant
@table = internal addrspace(1) constant [2 x i8] c"ab"

; CHECK: @__hipspv_variable_flag = addrspace(1) constant [5 x i32] [i32 1, i32 0, i32 0, i32 1, i32 0]
; CHECK: @__hipspv_variable_wide = addrspace(1) constant [5 x i32] [i32 1, i32 64, i32 0, i32 16, i32 0]
; CHECK-NEXT: @__hipspv_module = addrspace(1) constant [4 x i32] [i32 1, i32 96, i32 0, i32 64]

; CHECK-LABEL: @kernel(
; CHECK: [[BLOCK:%.*]] = call spir_func ptr addrspace(1) @hipspv.hidden.variable_block()
; CHECK: getelementptr i8, ptr addrspace(1) [[BLOCK]], i64 80
define spir_kernel void @kernel() {
  store ptr addrspace(1) @table, ptr addrspace(1) @unnamed_by_host
  ret void
}

; CHECK-LABEL: @__hipspv_init_variables(
; CHECK: [[AT:%.*]] = getelementptr i8, ptr addrspace(1) {{.*}}, i64 72
; CHECK-NEXT: store i64 9, ptr addrspace(1) [[AT]]
