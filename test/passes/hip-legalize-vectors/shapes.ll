; RUN: %opt -passes=hip-legalize-vectors -S %s | FileCheck %s --implicit-check-not='x i1>' --implicit-check-not='<5 x' --implicit-check-not='x ptr addrspace(1)>'
; RUN: %opt -passes=hip-post-link-passes %s | %spirv

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

; CHECK: @odd = {{.*}} [4 x i64] [i64 8589934593, i64 17179869187, i64 5, i64 0], align 32
@odd = private addrspace(2) constant <5 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5>

; CHECK-LABEL: @parameter(ptr byval({ [4 x i64] }) align 32 %v
; CHECK-COUNT-5: fadd nnan float
; CHECK-COUNT-5: call float @llvm.sqrt.f32
; CHECK-COUNT-5: store float
; CHECK-NEXT: load i32, ptr addrspace(2) @odd
define spir_kernel void @parameter(<5 x float> %v, ptr addrspace(1) %out, ptr addrspace(1) %more) {
  %twice = fadd nnan <5 x float> %v, %v
  %root = call <5 x float> @llvm.sqrt.v5f32(<5 x float> %twice)
  store <5 x float> %root, ptr addrspace(1) %out
  %table = load <5 x i32>, ptr addrspace(2) @odd
  store <5 x i32> %table, ptr addrspace(1) %more
  ret void
}

; CHECK-LABEL: @activation(
; CHECK-COUNT-2: uitofp i1 %{{.+}} to half
define spir_kernel void @activation(<2 x float> %v, ptr addrspace(1) %out) {
  %positive = fcmp ogt <2 x float> %v, zeroinitializer
  %step = uitofp <2 x i1> %positive to <2 x half>
  store <2 x half> %step, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @pointers(
; CHECK-COUNT-2: load ptr addrspace(1)
; CHECK-COUNT-2: getelementptr inbounds { i32, i32 }, ptr addrspace(1) %{{.+}}, i64 %{{.+}}, i32 1
define spir_kernel void @pointers(ptr addrspace(1) %list, <2 x i64> %index) {
  %old = load <2 x ptr addrspace(1)>, ptr addrspace(1) %list
  %new = getelementptr inbounds { i32, i32 }, <2 x ptr addrspace(1)> %old, <2 x i64> %index, <2 x i32> <i32 1, i32 1>
  store <2 x ptr addrspace(1)> %new, ptr addrspace(1) %list
  ret void
}

; CHECK-LABEL: @ordered_sum(
; CHECK: [[FIRST:%.+]] = fadd float %start,
; CHECK-NEXT: fadd float [[FIRST]],
define spir_kernel void @ordered_sum(float %start, <2 x float> %v, ptr addrspace(1) %out) {
  %sum = call float @llvm.vector.reduce.fadd.v2f32(float %start, <2 x float> %v)
  store float %sum, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @aggregates(
; CHECK: cmpxchg
; CHECK: phi i32
; CHECK-NEXT: phi i1
; CHECK-NEXT: select i1 %{{.+}}, i32
; CHECK-COUNT-2: select i1 %{{.+}}, float
define spir_kernel void @aggregates(ptr addrspace(1) %p, i32 %n) {
entry:
  %a = load { i32, [1 x <2 x float>] }, ptr addrspace(1) %p
  %tried = cmpxchg ptr addrspace(1) %p, i32 0, i32 1 monotonic monotonic
  switch i32 %n, label %other [ i32 0, label %join  i32 1, label %join ]
other:
  br label %join
join:
  %pair = phi { i32, i1 } [ %tried, %entry ], [ %tried, %entry ], [ zeroinitializer, %other ]
  %won = extractvalue { i32, i1 } %pair, 1
  %chosen = select i1 %won, { i32, [1 x <2 x float>] } %a, { i32, [1 x <2 x float>] } { i32 1, [1 x <2 x float>] [<2 x float> <float 2.0, float 3.0>] }
  store { i32, [1 x <2 x float>] } %chosen, ptr addrspace(1) %p
  ret void
}

; The index becomes a constant when the vector of five is split.
; CHECK-LABEL: @lane_outside(
; CHECK-NEXT: and i32 9, 3
define spir_kernel void @lane_outside(<4 x i32> %v, ptr addrspace(1) %out) {
  %index = extractelement <5 x i32> <i32 9, i32 9, i32 9, i32 9, i32 9>, i32 0
  %lane = extractelement <4 x i32> %v, i32 %index
  store i32 %lane, ptr addrspace(1) %out
  ret void
}

; A `long double` that nothing reads only takes room.
; CHECK-LABEL: @unread(
; CHECK-NEXT: getelementptr i8, ptr addrspace(1) %p, i64 16
define spir_kernel void @unread(ptr addrspace(1) %p) {
  %field = getelementptr { fp128, i32 }, ptr addrspace(1) %p, i64 0, i32 1
  store i32 1, ptr addrspace(1) %field
  ret void
}

; CHECK-LABEL: @native(
; CHECK-NEXT: %sum = add <3 x i32> %v, %v
; CHECK-NEXT: store <3 x i32> %sum
define spir_kernel void @native(<3 x i32> %v, ptr addrspace(1) %out) {
  %sum = add <3 x i32> %v, %v
  store <3 x i32> %sum, ptr addrspace(1) %out
  ret void
}
