target triple = "spirv64"

declare spir_func void @nobody_defines_this()

define spir_kernel void @doomed() {
  call spir_func void @nobody_defines_this()
  ret void
}
