; Each kernel but the last decides on something that may differ between threads.
; RUN: env HIPSPV_LOG=info %opt -passes=hip-synchronization -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=rewriting

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

define internal spir_func void @wait_unless(i64 %x) noinline {
  %zero = icmp eq i64 %x, 0
  br i1 %zero, label %wait, label %exit
wait:
  call spir_func void @_Z7barrierj(i32 3)
  br label %exit
exit:
  ret void
}

define internal spir_func i64 @index() noinline {
  %t = call spir_func i64 @_Z12get_local_idj(i32 0)
  ret i64 %t
}

; CHECK: rewriting 'helper_result'
define spir_kernel void @helper_result() {
  %x = call spir_func i64 @index()
  call spir_func void @wait_unless(i64 %x)
  ret void
}

; CHECK: rewriting 'atomic'
define spir_kernel void @atomic(ptr addrspace(1) %p) {
  %x = atomicrmw add ptr addrspace(1) %p, i64 1 monotonic
  call spir_func void @wait_unless(i64 %x)
  ret void
}

; CHECK: rewriting 'polled'
define spir_kernel void @polled(ptr addrspace(1) %p) {
  %x = load volatile i64, ptr addrspace(1) %p
  call spir_func void @wait_unless(i64 %x)
  ret void
}

; CHECK: rewriting 'written_copy'
define spir_kernel void @written_copy(ptr byval(i64) %copy) {
  %t = call spir_func i64 @index()
  store i64 %t, ptr %copy
  %x = load i64, ptr %copy
  call spir_func void @wait_unless(i64 %x)
  ret void
}

; CHECK: rewriting 'trip_count'
define spir_kernel void @trip_count() {
entry:
  %t = call spir_func i64 @index()
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ult i64 %i, %t
  br i1 %more, label %loop, label %done
done:
  call spir_func void @wait_unless(i64 %i)
  ret void
}

; CHECK: rewriting 'joined_constants'
define spir_kernel void @joined_constants() {
entry:
  %t = call spir_func i64 @index()
  %first = icmp eq i64 %t, 0
  br i1 %first, label %then, label %join
then:
  br label %join
join:
  %x = phi i64 [ 0, %entry ], [ 1, %then ]
  call spir_func void @wait_unless(i64 %x)
  ret void
}

define spir_kernel void @parameter(i64 %x) {
  call spir_func void @wait_unless(i64 %x)
  ret void
}
