; RUN: %opt -passes=hip-prune -S %s | FileCheck %s --implicit-check-not=unused --implicit-check-not=comdat

$instance = comdat any
$template_kernel = comdat any

; CHECK: @visible = addrspace(1) externally_initialized global
@visible = addrspace(1) externally_initialized global ptr @reached_by_variable
; CHECK: @instance = weak_odr addrspace(1)
@instance = linkonce_odr addrspace(1) externally_initialized global i32 0, comdat
@unused_variable = addrspace(1) global i32 0
@unused_alias = alias void (), ptr @aliased

; CHECK: define internal spir_func void @reached_by_variable(
define spir_func void @reached_by_variable() {
  ret void
}

; CHECK: define internal spir_func void @aliased(
define available_externally spir_func void @borrowed() {
  ret void
}

define spir_func void @aliased() {
  call spir_func void @borrowed()
  ret void
}

define spir_func void @unused_function() {
  call void asm sideeffect "trap;", ""()
  ret void
}

; CHECK: define spir_kernel void @template_kernel(
; CHECK-NEXT: call spir_func void @aliased()
define linkonce_odr spir_kernel void @template_kernel() comdat {
  call spir_func void @unused_alias()
  ret void
}
