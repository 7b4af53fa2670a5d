; RUN: %opt -passes=hip-overflow -S %s | FileCheck %s
target triple = "spirv64"

; CHECK: %index = add nsw i32
; CHECK: %mixed = mul i32
; CHECK: %next = add nsw i32
define spir_func void @fill(ptr addrspace(1) %out, i32 %start, i32 %n) "hipspv-deferred-level"="2" {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %end
body:
  %index = add nsw i32 %start, %n
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %index
  %mixed = mul nsw i32 %i, 1103515245
  store i32 %mixed, ptr addrspace(1) %place
  %next = add nsw i32 %i, 1
  br label %test
end:
  ret void
}
