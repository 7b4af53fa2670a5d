; RUN: %opt -passes=hip-intel-loops -S %s | FileCheck %s
; RUN: sed 's/%%next, %%thread/%%next, %%n/' %s | %opt -passes=hip-intel-loops -S | not grep vec_type_hint
target triple = "spirv64"

declare spir_func i64 @_Z12get_local_idj(i32)

; Threads leave on different trips. With `%n` as its bound, none parts.
; CHECK: define spir_kernel void @three_exits({{.*}}) !vec_type_hint
define spir_kernel void @three_exits(ptr addrspace(1) %out, i64 %n) {
entry:
  %thread = call spir_func i64 @_Z12get_local_idj(i32 0)
  br label %head
head:
  %trip = phi i64 [ 0, %entry ], [ %next, %latch ]
  %next = add i64 %trip, 1
  %is_n = icmp eq i64 %trip, %n
  br i1 %is_n, label %exit, label %middle
middle:
  %is_last = icmp eq i64 %trip, 99
  br i1 %is_last, label %exit, label %latch
latch:
  %goes_on = icmp ult i64 %next, %thread
  br i1 %goes_on, label %head, label %exit
exit:
  store i64 %next, ptr addrspace(1) %out
  ret void
}
