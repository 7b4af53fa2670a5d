; RUN: split-file %s %t
; RUN: not %opt '-passes=hip-variables<program-scope-variables=off>' -S %t/names.ll 2>&1 | FileCheck %s
; CHECK: error: chipStar's runtime cannot initialise 'all'
; CHECK: error: the runtime needs the name '__chip_var_info_x' for itself
; RUN: not %opt -passes=hip-variables -S %t/huge.ll 2>&1 | FileCheck %s --check-prefix=HUGE
; HUGE: error: 'huge' is larger than 1 TiB

;--- names.ll
@all = addrspace(1) externally_initialized global i32 1
@x = addrspace(1) externally_initialized global i32 1

define spir_kernel void @__chip_var_info_x() {
  ret void
}

;--- huge.ll
@huge = addrspace(1) externally_initialized global [1099511627777 x i8] zeroinitializer
