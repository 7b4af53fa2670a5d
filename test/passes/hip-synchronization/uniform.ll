; Kernels whose barriers and warp functions all threads reach stay exactly as they are.
; RUN: %opt -passes=verify -S %s -o %t.before
; RUN: %opt -passes=hip-synchronization -S %s | diff %t.before -

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
declare spir_func i64 @_Z12get_group_idj(i32)
declare spir_func i32 @__hipspv_shuffle_sync(i32, i32, i32) convergent

; A uniform return, a bounds check around a load, and a divergent return after the last barrier.
define spir_kernel void @tiled(ptr addrspace(1) %data, ptr byval(i64) %limit) {
entry:
  %t = call spir_func i64 @_Z12get_local_idj(i32 0)
  %block = call spir_func i64 @_Z12get_group_idj(i32 0)
  %n = load i64, ptr %limit
  %spare = icmp uge i64 %block, %n
  br i1 %spare, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %join ]
  %inside = icmp ult i64 %t, %n
  br i1 %inside, label %read, label %join
read:
  %word = load i32, ptr addrspace(1) %data
  br label %join
join:
  %value = phi i32 [ %word, %read ], [ 0, %loop ]
  call spir_func void @wait_if(i1 %spare, i32 %value)
  %next = add i64 %i, 1
  %trips = load i64, ptr addrspace(1) %data
  %more = icmp ult i64 %next, %trips
  br i1 %more, label %loop, label %done
done:
  br i1 %inside, label %write, label %exit
write:
  store i32 %value, ptr addrspace(1) %data
  br label %exit
exit:
  ret void
}

define internal spir_func void @wait_if(i1 %wanted, i32 %value) noinline {
  br i1 %wanted, label %wait, label %exit
wait:
  call spir_func void @_Z7barrierj(i32 3)
  %other = call spir_func i32 @__hipspv_shuffle_sync(i32 -1, i32 %value, i32 0)
  br label %exit
exit:
  ret void
}

; No thread takes the edge to `unreachable`.
define spir_kernel void @covered_switch() {
  %t = call spir_func i64 @_Z12get_local_idj(i32 0)
  switch i64 %t, label %never [ i64 0, label %first
                                i64 1, label %join ]
never:
  unreachable
first:
  br label %join
join:
  call spir_func void @_Z7barrierj(i32 3)
  ret void
}
