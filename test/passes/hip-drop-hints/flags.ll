; RUN: %opt -passes=hip-drop-hints -S %s | FileCheck %s -DWRAP='nsw i32'
; RUN: %opt -passes='hip-drop-hints<features=-no-integer-wrap>' -S %s | FileCheck %s -DWRAP=i32

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %p, i32 %n, float %x) {
  ; CHECK: add [[WRAP]] %n, 1
  %sum = add nsw i32 %n, 1
  ; CHECK: fdiv nnan float %x, %x{{$}}
  %some = fdiv nnan contract reassoc float %x, %x, !fpmath !{float 2.5}
  ; CHECK: fmul fast
  %all = fmul fast float %x, %x
  ; CHECK: store i32 %sum, ptr addrspace(1) %p, align 4, !nontemporal !{{[0-9]+$}}
  store i32 %sum, ptr addrspace(1) %p, !noalias !{}, !nontemporal !{i32 1}
  ret void
}
