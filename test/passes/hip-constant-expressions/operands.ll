; RUN: %opt -passes=hip-constant-expressions -S %s | tee %t | FileCheck %s
; RUN: %lli %t

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

@table = addrspace(1) global [3 x i32] [i32 5, i32 6, i32 0]

; CHECK-LABEL: @main
; CHECK:      %[[LAST:.*]] = getelementptr i32, ptr addrspace(1) @table, i64 2
; CHECK-NEXT: %[[GENERIC:.*]] = addrspacecast ptr addrspace(1) %[[LAST]]
; CHECK-NEXT: insertvalue { ptr addrspace(1), i32 } poison, ptr addrspace(1) %[[LAST]], 0
; CHECK:      phi ptr addrspace(4) [ %[[GENERIC]], %entry ]
; CHECK:      store { i32, i32 } { i32 1, i32 2 }, ptr addrspace(1) @table
define i32 @main() {
entry:
  br label %next
next:
  %p = phi ptr addrspace(4) [addrspacecast (ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 2) to ptr addrspace(4)), %entry]
  %q = extractvalue {ptr addrspace(1), i32} {ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 2), i32 1}, 0
  store {i32, i32} {i32 1, i32 2}, ptr addrspace(1) @table
  %a = load i32, ptr addrspace(4) %p
  %b = load i32, ptr addrspace(1) %q
  %status = or i32 %a, %b
  ret i32 %status
}
