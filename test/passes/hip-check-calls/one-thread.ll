; RUN: %opt -passes=hip-check-calls -S %s | sed 's/spir_func //' > %t.ll && %lli %t.ll | FileCheck %s
; CHECK-NOT: place 1
; CHECK: place 2, lanes 1: 30 40
target triple = "spirv64"

@format = constant [29 x i8] c"place %d, lanes %d: %ld %ld\0A\00"

declare i32 @printf(ptr, ...)
declare i1 @hipspv.check(ptr, i32, i1, i64, i64)

define i64 @runtime(ptr %thread, i32 %place, i32 %lanes, ptr %subjects, ptr %details) {
  %subject = load i64, ptr %subjects
  %detail = load i64, ptr %details
  call i32 (ptr, ...) @printf(ptr @format, i32 %place, i32 %lanes, i64 %subject, i64 %detail)
  ret i64 1
}

define i32 @main() {
  %thread = alloca [7 x i64]
  %function = getelementptr i8, ptr %thread, i64 48
  store ptr @runtime, ptr %function
  %unasked = call i1 @hipspv.check(ptr %thread, i32 1, i1 false, i64 10, i64 20)
  %asked = call i1 @hipspv.check(ptr %thread, i32 2, i1 true, i64 30, i64 40)
  %is_wrong = icmp uge i1 %unasked, %asked
  %status = zext i1 %is_wrong to i32
  ret i32 %status
}
