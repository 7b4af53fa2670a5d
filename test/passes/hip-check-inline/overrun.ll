; A helper is inlined against its wish, and SROA then leaves its store past the array's end alone.
; RUN: %opt -passes=hip-check-inline,hip-optimize -S %s | FileCheck %s --implicit-check-not=call
; RUN: sed 's/"hipspv-sanitize"/nounwind/' %s | %opt -passes=hip-check-inline -S | grep 'call.*@put'
target triple = "spirv64"

define internal spir_func void @put(ptr %array) noinline {
  %third = getelementptr i32, ptr %array, i64 2
  store i32 7, ptr %third
  ret void
}

; CHECK: alloca [2 x i32]
; CHECK: store i32 7
define spir_kernel void @kernel() "hipspv-sanitize" {
  %pair = alloca [2 x i32]
  call spir_func void @put(ptr %pair)
  ret void
}
