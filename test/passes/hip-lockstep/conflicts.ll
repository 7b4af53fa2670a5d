; RUN: %opt -passes=hip-lockstep -S %s | grep -v 'fence syncscope' \
; RUN:   | FileCheck %s --implicit-check-not='call {{.*}}sub_group_barrier' --implicit-check-not='load volatile'
; RUN: %opt -passes='hip-lockstep<lockstep=shared>' -S %s | grep -c 'call .*sub_group_barrier' | grep -x 3
; RUN: %opt -passes='hip-lockstep<lockstep=volatile>' -S %s | not grep sub_group_barrier
target triple = "spirv64"

@tile = internal addrspace(3) global [256 x i32] undef
declare spir_func void @_Z7barrierj(i32)
declare spir_func i64 @_Z12get_local_idj(i32)

; CHECK-LABEL: @neighbours(
; CHECK: %a = load i32
; CHECK-NEXT: call spir_func void @_Z17sub_group_barrierj(i32 3)
; CHECK-NEXT: store
; CHECK-NEXT: call spir_func void @_Z17sub_group_barrierj(i32 3)
; CHECK-NEXT: %b = load i32
define spir_kernel void @neighbours() {
  %t = call spir_func i64 @_Z12get_local_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(3) @tile, i64 %t
  %next = getelementptr i32, ptr addrspace(3) %own, i64 1
  %a = load i32, ptr addrspace(3) %next
  store i32 %a, ptr addrspace(3) %own
  %b = load i32, ptr addrspace(3) %next
  ret void
}

; Another warp's element is no matter for this pass, and a barrier orders the rest.
; CHECK-LABEL: @left_alone(
define spir_kernel void @left_alone() {
  %t = call spir_func i64 @_Z12get_local_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(3) @tile, i64 %t
  %far = getelementptr i32, ptr addrspace(3) %own, i64 32
  %a = load i32, ptr addrspace(3) %far
  store i32 %a, ptr addrspace(3) %own
  call spir_func void @_Z7barrierj(i32 3)
  %b = load i32, ptr addrspace(3) @tile
  ret void
}

; One wait before the loop serves all its trips.
; CHECK-LABEL: @before_loop(
; CHECK: store
; CHECK-NEXT: call spir_func void @_Z17sub_group_barrierj(i32 3)
; CHECK-NEXT: br label %sum
define spir_kernel void @before_loop() {
entry:
  %t = call spir_func i64 @_Z12get_local_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(3) @tile, i64 %t
  store i32 1, ptr addrspace(3) %own
  br label %sum
sum:
  %i = phi i64 [ 0, %entry ], [ %after, %sum ]
  %each = getelementptr i32, ptr addrspace(3) @tile, i64 %i
  %a = load i32, ptr addrspace(3) %each
  %after = add i64 %i, 1
  %more = icmp ult i64 %after, 32
  br i1 %more, label %sum, label %end
end:
  ret void
}

; Threads may disagree about a flag that the kernel sets, and not about one that it only reads.
; CHECK-LABEL: @flags(
; CHECK-NEXT: %is_found = load volatile i32
; CHECK: call spir_func void @_Z17sub_group_barrierj(i32 3)
define spir_kernel void @flags(ptr addrspace(1) %found, ptr addrspace(1) %mode) {
  %is_found = load i32, ptr addrspace(1) %found
  %is_off = load i32, ptr addrspace(1) %mode
  %either = or i32 %is_found, %is_off
  %skips = icmp ne i32 %either, 0
  br i1 %skips, label %end, label %work
work:
  store i32 1, ptr addrspace(1) %found
  call spir_func void @_Z7barrierj(i32 3)
  br label %end
end:
  ret void
}
