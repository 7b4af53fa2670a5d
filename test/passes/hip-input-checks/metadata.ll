; RUN: not %opt -passes=hip-input-checks -disable-output %s 2>&1 | FileCheck %s
; CHECK: hipspv found 5 errors

define spir_kernel void @fine() !reqd_work_group_size !{i32 8, i32 8, i32 1} !intel_reqd_sub_group_size !{i32 32} {
  ret void
}
; CHECK: error: the metadata '!reqd_work_group_size' of 'text' must hold 1 to 3 integers
define spir_kernel void @text() !reqd_work_group_size !{!"eight"} {
  ret void
}
; CHECK: error: the metadata '!work_group_size_hint' of 'gap' must hold 1 to 3 integers
define spir_kernel void @gap() !work_group_size_hint !{i32 8, null, i32 1} {
  ret void
}
; CHECK: error: the metadata '!max_work_group_size' of 'long' must hold 1 to 3 integers
define spir_kernel void @long() !max_work_group_size !{i32 1, i32 1, i32 1, i32 1} {
  ret void
}
; CHECK: error: the metadata '!intel_reqd_sub_group_size' of 'empty' must hold one integer
define spir_kernel void @empty() !intel_reqd_sub_group_size !{} {
  ret void
}
; CHECK: error: the metadata '!hipspv.packed' of 'packed' is for the passes' own use
define spir_kernel void @packed() !hipspv.packed !{i32 9, i32 4, i32 4} {
  ret void
}
