; RUN: %opt -passes=hip-printf-runtime-binding -S %s | FileCheck %s --implicit-check-not='call {{.*}} @printf'

target triple = "amdgcn-amd-amdhsa"

@mixed = addrspace(4) constant [8 x i8] c"%s: %d\0A\00"
@real = addrspace(4) constant [6 x i8] c"%f %f\00"
@abcd = addrspace(4) constant [5 x i8] c"abcd\00"

declare i32 @printf(ptr addrspace(4), ...)

; CHECK-LABEL: @string_keeps_its_terminator(
; CHECK: [[RECORD:%.*]] = call ptr addrspace(1) @__printf_alloc(i32 16)
; CHECK: [[ROOM:%.*]] = icmp ne ptr addrspace(1) [[RECORD]], null
; CHECK: br i1 [[ROOM]]
; CHECK: store i32 8, ptr addrspace(1) [[RECORD]], align 4
; CHECK: store i32 1684234849,
; CHECK: store i32 0,
; CHECK: [[AT:%.*]] = getelementptr i8, ptr addrspace(1) [[RECORD]], i64 12
; CHECK: store i32 %n, ptr addrspace(1) [[AT]], align 4
; CHECK: select i1 [[ROOM]], i32 0, i32 -1
define i32 @string_keeps_its_terminator(i32 %n) {
  %r = call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @mixed, ptr addrspace(4) @abcd, i32 %n)
  ret i32 %r
}

; CHECK-LABEL: @wide_result(
; CHECK: store double 0x4170000010000000, {{.*}} align 4
; CHECK: store float 1.5
; CHECK: sext i32 {{.*}} to i64
define i64 @wide_result() {
  %r = call i64 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @real, double 16777217.0, double 1.5)
  ret i64 %r
}

; CHECK-LABEL: @odd_aggregate_and_offset_format(
; CHECK: @__printf_alloc(i32 8)
define void @odd_aggregate_and_offset_format([3 x i8] %bytes) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @mixed, i64 4), [3 x i8] %bytes)
  ret void
}

; CHECK-LABEL: @no_format(
; CHECK-NEXT: add i32 -1, -1
define i32 @no_format() {
  %a = call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) null)
  %b = call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) undef, i32 1)
  %sum = add i32 %a, %b
  ret i32 %sum
}

; CHECK: !"7:0:earlier"
; CHECK: !"8:2:8:4:%s\\72 %d\\n"
; CHECK: !"9:2:8:4:%f %f"
; CHECK: !"10:1:4:%d\\n"
!llvm.printf.fmts = !{!0}
!0 = !{!"7:0:earlier"}
