; RUN: %opt -passes=hip-rename-functions -S %s | FileCheck %s

; CHECK: define internal spir_func i32 @own._Z6rotateii(
define internal spir_func i32 @_Z6rotateii(i32 %a, i32 %b) {
  ret i32 %a
}

; CHECK: define internal spir_func void @_ZN5space6rotateEv(
define internal spir_func void @_ZN5space6rotateEv() {
  ret void
}

; CHECK: declare spir_func float @_Z3sinf(
declare spir_func float @_Z3sinf(float)

; CHECK: define spir_kernel void @_Z3dotv(
define spir_kernel void @_Z3dotv() {
  ret void
}
