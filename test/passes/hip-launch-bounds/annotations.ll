; RUN: %opt -passes=hip-launch-bounds -S %s | FileCheck %s
; RUN: %opt -passes=hip-post-link-passes -S %s | FileCheck %s --check-prefix=LOWERED --implicit-check-not=hipspv.max_threads
; RUN: %opt '-passes=hip-post-link-passes<contract=chipstar>' -S %s | not grep hipspv.max_threads
target triple = "spirv64"

%entry = type { ptr, ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1) }

@__hipspv_contract_1 = weak addrspace(1) externally_initialized global i32 0
@shared = external addrspace(3) global [0 x i32]
@ours = private addrspace(1) constant [21 x i8] c"hipspv.launch_bounds\00"
@other = private addrspace(1) constant [6 x i8] c"other\00"
@pair = private addrspace(1) constant { i64, i32 } { i64 128, i32 2 }
@negative = private addrspace(1) constant { i32 } { i32 -1 }
@real = private addrspace(1) constant { double } { double 1.0 }
@llvm.global.annotations = appending addrspace(1) global [7 x %entry] [
  %entry { ptr @bounded, ptr addrspace(1) @ours, ptr addrspace(1) null, i32 0, ptr addrspace(1) @pair },
  %entry { ptr @helper, ptr addrspace(1) @ours, ptr addrspace(1) null, i32 0, ptr addrspace(1) @pair },
  %entry { ptr @unbounded, ptr addrspace(1) @other, ptr addrspace(1) null, i32 0, ptr addrspace(1) @pair },
  %entry { ptr @unbounded, ptr addrspace(1) @ours, ptr addrspace(1) null, i32 0, ptr addrspace(1) @negative },
  %entry { ptr @unbounded, ptr addrspace(1) @ours, ptr addrspace(1) null, i32 0, ptr addrspace(1) @real },
  %entry { ptr @unbounded, ptr addrspace(1) @ours, ptr addrspace(1) null, i32 0, ptr addrspace(1) null },
  %entry zeroinitializer
], section "llvm.metadata"

; The bound outlasts a change of the kernel's parameters.
; LOWERED: @__hipspv_kernel_bounded = addrspace(1) constant [5 x i32] [i32 1, i32 8388608, i32 0, i32 0, i32 0]
; CHECK: @bounded() !hipspv.max_threads ![[BOUND:[0-9]+]] {
define spir_kernel void @bounded() {
  store i32 1, ptr addrspace(3) @shared
  ret void
}

; LOWERED: @__hipspv_kernel_unbounded = addrspace(1) constant [4 x i32] [i32 1, i32 0, i32 0, i32 0]
; CHECK: @unbounded() {
define spir_kernel void @unbounded() {
  ret void
}

; CHECK: @helper() {
define spir_func void @helper() {
  ret void
}

; CHECK: ![[BOUND]] = !{i32 128}
