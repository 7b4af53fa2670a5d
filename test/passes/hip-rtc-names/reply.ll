; RUN: rm -rf %t && split-file %s %t && cd %t
; RUN: %opt -passes=hip-post-link-passes -S names.ll | FileCheck %s --implicit-check-not=_chip_name_expr
; RUN: printf '%%s\n' _Z6kernelv counter '' '' '' '' '' '' '' _ZL6hidden _Z6helperv | diff - 'naïve names'
; CHECK-DAG: @__chip_var_info_counter(
; CHECK-DAG: @__chip_var_info__ZL6hidden(

; RUN: not %opt -passes=hip-rtc-names -S errors.ll 2>&1 | FileCheck %s --check-prefix=ERROR
; ERROR: error: '_chip_name_expr_99999999' is not a name expression that hipRTC makes
; ERROR: error: cannot write 'no/such'
; RUN: not %opt -passes=hip-rtc-names -S no-path.ll 2>&1 | FileCheck %s --check-prefix=PATH
; PATH: error: '_chip_name_expr_output_file' does not hold a C string

;--- names.ll
target triple = "spirv64"

@counter = addrspace(1) externally_initialized global i32 0
@_ZL6hidden = internal addrspace(1) global [4 x i32] zeroinitializer
@path = private addrspace(1) constant [13 x i8] c"na\C3\AFve names\00"
@_chip_name_expr_output_file = addrspace(1) externally_initialized global ptr addrspace(4) addrspacecast (ptr addrspace(1) @path to ptr addrspace(4))
@_chip_name_expr_10 = addrspace(1) externally_initialized global ptr @_Z6helperv
@_chip_name_expr_9 = addrspace(1) externally_initialized global ptr addrspace(1) @_ZL6hidden
@_chip_name_expr_2 = addrspace(1) externally_initialized global ptr null
@_chip_name_expr_1 = addrspace(1) externally_initialized global ptr addrspace(4) addrspacecast (ptr addrspace(1) @counter to ptr addrspace(4))
@_chip_name_expr_0 = addrspace(1) externally_initialized global ptr addrspace(4) addrspacecast (ptr @_Z6kernelv to ptr addrspace(4))

define spir_kernel void @_Z6kernelv() {
  ret void
}

define spir_func void @_Z6helperv() {
  ret void
}

;--- errors.ll
@path = private constant [8 x i8] c"no/such\00"
@_chip_name_expr_output_file = global ptr @path
@_chip_name_expr_99999999 = global ptr null

;--- no-path.ll
@_chip_name_expr_output_file = global i32 5
