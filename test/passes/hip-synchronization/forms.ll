; Which rewrite a kernel gets, and what the device changes.
; RUN: %opt -passes=hip-synchronization -S %s | FileCheck %s --check-prefixes=CHECK,EMULATED
; RUN: %opt '-passes=hip-synchronization<device=intel-gpu>' -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,NATIVE

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
declare spir_func i32 @__hipspv_ballot(i32) convergent

; Straight code needs neither a loop nor shared memory.
; CHECK-LABEL: define spir_kernel void @staged
; CHECK-NOT: @hipspv.
; CHECK: [[STATE:%.*]] = phi i32
; CHECK-NEXT: call spir_func void @_Z7barrierj
; CHECK-NEXT: icmp eq i32 [[STATE]]
; CHECK-NOT: @_Z7barrierj
define spir_kernel void @staged(i64 %n, ptr addrspace(1) %out) {
  %t = call spir_func i64 @_Z12get_local_idj(i32 0)
  %past = icmp uge i64 %t, %n
  br i1 %past, label %exit, label %work
work:
  call spir_func void @_Z7barrierj(i32 3)
  store i64 %t, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}

; The barrier that all threads reach stays outside the convoy, which needs no scheduler.
; CHECK-LABEL: define spir_kernel void @first_warp
; CHECK: call spir_func void @_Z7barrierj(i32 1)
; NATIVE: call spir_func i32 @__hipspv_ballot
; EMULATED: @hipspv.words
; EMULATED-NOT: {{@__hipspv_ballot|dispatch:}}
define spir_kernel void @first_warp(ptr addrspace(1) %out) {
  %t = call spir_func i64 @_Z12get_local_idj(i32 0)
  call spir_func void @_Z7barrierj(i32 1)
  %first = icmp ult i64 %t, 32
  br i1 %first, label %work, label %exit
work:
  %votes = call spir_func i32 @__hipspv_ballot(i32 1)
  store i32 %votes, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: define spir_kernel void @rows
; NATIVE: call spir_func i32 @__hipspv_ballot
; EMULATED: @hipspv.words
; EMULATED-NOT: dispatch:
; CHECK: ret void
define spir_kernel void @rows(ptr addrspace(1) %out) {
  %y = call spir_func i64 @_Z12get_local_idj(i32 1)
  %vote = trunc i64 %y to i32
  %votes = call spir_func i32 @__hipspv_ballot(i32 %vote)
  store i32 %votes, ptr addrspace(1) %out
  ret void
}

; Lanes at different calls need a scheduler, which Intel's CPU driver is told not to vectorise.
; CHECK-LABEL: define spir_kernel void @both_arms
; EMULATED-SAME: !vec_type_hint
; EMULATED: dispatch:
; NATIVE-NOT: dispatch:
define spir_kernel void @both_arms() {
  %t = call spir_func i64 @_Z12get_local_idj(i32 0)
  %odd = trunc i64 %t to i1
  br i1 %odd, label %left, label %right
left:
  call spir_func i32 @__hipspv_ballot_sync(i32 -1, i32 1)
  ret void
right:
  call spir_func i32 @__hipspv_ballot_sync(i32 -1, i32 0)
  ret void
}

declare spir_func i32 @__hipspv_ballot_sync(i32, i32) convergent
