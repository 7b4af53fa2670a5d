; The back end would write these alignments as a negative number and as zero.
; REQUIRES: llvm22
; RUN: %opt -passes=hip-producer-faults %s -o %t.bc
; RUN: %lli %t.bc
; RUN: %spirv %t.bc -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=Alignment
; CHECK-COUNT-2: Alignment 64

target triple = "spirv64"

define i32 @main() {
  %a = alloca [3 x i32], align 128
  %b = alloca i8, align 4096
  %a.address = ptrtoint ptr %a to i64
  %b.address = ptrtoint ptr %b to i64
  %a.excess = urem i64 %a.address, 128
  %b.excess = urem i64 %b.address, 4096
  %excess = or i64 %a.excess, %b.excess
  %misaligned = icmp ne i64 %excess, 0
  %status = zext i1 %misaligned to i32
  ret i32 %status
}
