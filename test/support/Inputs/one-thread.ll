; The built-ins that the passes for PoCL call, as one thread on another driver sees them.
define weak i1 @_Z20__spirv_SpecConstantib(i32 %id, i1 %default) {
  ret i1 %default
}

define weak i64 @_Z14get_local_sizej(i32 %axis) {
  ret i64 1
}

define weak i64 @_Z12get_group_idj(i32 %axis) {
  ret i64 0
}

define weak void @_Z7barrierj(i32 %fences) {
  ret void
}
