; A million tail calls, direct or mutual, fit in the smallest stack.
; RUN: %opt '-passes=hip-stack<stack-size=64>,hip-abort<contract=chipstar>,hip-hidden-parameters' -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: echo 'define i32 @main() { call spir_kernel void @kernel() ret i32 0 }' | cat %t.ll - | %lli | FileCheck %s --check-prefix=OUT
; OUT: 1000000 7
target triple = "spirv64"

@format = constant [7 x i8] c"%d %d\0A\00"
declare i32 @printf(ptr, ...)

; CHECK: define internal spir_func i32 @count(i32 %n, i32 %sum)
; CHECK-NOT: call
; CHECK: ret i32
define internal spir_func i32 @count(i32 %n, i32 %sum) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %more
more:
  %less = sub i32 %n, 1
  %next = add i32 %sum, 1
  %result = call spir_func i32 @count(i32 %less, i32 %next)
  ret i32 %result
end:
  ret i32 %sum
}

define internal spir_func i32 @even(i32 %n) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %more
more:
  %less = sub i32 %n, 1
  %inner = call spir_func i32 @odd(i64 0, i32 %less)
  br label %end
end:
  %result = phi i32 [ 7, %entry ], [ %inner, %more ]
  ret i32 %result
}

define internal spir_func i32 @odd(i64 %unused, i32 %n) {
  %less = sub i32 %n, 1
  %result = call spir_func i32 @even(i32 %less)
  ret i32 %result
}

define spir_kernel void @kernel() {
  %a = call spir_func i32 @count(i32 1000000, i32 0)
  %b = call spir_func i32 @even(i32 1000000)
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b)
  ret void
}
