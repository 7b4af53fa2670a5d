; The rewritten function still computes what it did.
; RUN: %opt -passes=hip-control-flow -S %s | tee %t | FileCheck %s
; RUN: %lli %t

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

; CHECK-LABEL: @choose
; CHECK:      i32 1, label %[[EDGE:.*]]
; CHECK-NEXT: i32 2, label %[[EDGE]]
; CHECK-NOT:  dead
; CHECK:      {{^}}other:
; CHECK:      {{^}}join:
; CHECK-NEXT: %r = phi i32 [ 7, %[[EDGE]] ], [ %next, %{{[a-z0-9]+}} ]{{$}}
define i32 @choose(i32 %n) {
entry:
  switch i32 %n, label %other [i32 1, label %join
                               i32 2, label %join]
join:
  %r = phi i32 [7, %entry], [7, %entry], [%next, %other], [%next, %other], [0, %dead]
  ret i32 %r
dead:
  br label %join
other:
  %next = add i32 %n, 1
  switch i32 %n, label %join [i32 9, label %join
                              i32 8, label %exit
                              i32 7, label %exit]
exit:
  ret i32 0
}

define i32 @main() {
  %a = call i32 @choose(i32 1)
  %b = call i32 @choose(i32 2)
  %c = call i32 @choose(i32 9)
  %ab = mul i32 %a, %b
  %sum = add i32 %ab, %c
  %status = sub i32 %sum, 59
  ret i32 %status
}
