; Offsets, sizes and alignments stay, in variables, slots, parameters and values.
; RUN: %opt -passes=hip-zero-length-arrays -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='[0 x' < %t.ll
; RUN: %lli %s | FileCheck %s --check-prefix=RESULT
; RUN: %lli %t.ll | FileCheck %s --check-prefix=RESULT
; RESULT: 8 16 24 2 3 3 7

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

%record = type { i8, [0 x i64], i8, [0 x i8] }

; CHECK: @records = global [2 x { i8, [7 x i8], i8, [7 x i8] }] {{.*}}, align 8
@records = global [2 x %record] [%record { i8 1, [0 x i64] undef, i8 2, [0 x i8] undef },
                                 %record { i8 3, [0 x i64] undef, i8 4, [0 x i8] undef }]
; CHECK: @second = global ptr getelementptr (i8, ptr @records, i64 16)
@second = global ptr getelementptr ([0 x %record], ptr @records, i64 0, i64 1)
; CHECK: @nothing = global [1 x i8] zeroinitializer, align 4
@nothing = global [0 x i32] zeroinitializer
@format = constant [24 x i8] c"%d %d %d %d %d %d %d\0A\00\00\00"

declare i32 @printf(ptr, ...)

; CHECK: @by_value(ptr byval({ [2 x i64] }) align 8 %r)
define i8 @by_value(ptr byval(%record) %r) {
  %field = getelementptr %record, ptr %r, i64 0, i32 2
  %value = load i8, ptr %field
  ret i8 %value
}

define %record @changed(%record %r, [0 x i8] %empty) {
  %s = insertvalue %record %r, i8 7, 0
  %t = insertvalue %record %s, [0 x i8] %empty, 3
  ret %record %t
}

define i32 @distance(ptr %from, ptr %to) {
  %a = ptrtoint ptr %from to i32
  %b = ptrtoint ptr %to to i32
  %d = sub i32 %b, %a
  ret i32 %d
}

; CHECK-LABEL: @main(
; CHECK: %slot = alloca [2 x { i8, [7 x i8], i8, [7 x i8] }], align 8
define i32 @main() {
  %slot = alloca [2 x %record]
  %marker = getelementptr %record, ptr %slot, i64 0, i32 1
  %next = getelementptr %record, ptr %slot, i64 1
  %inside = getelementptr %record, ptr %slot, i64 0, i32 1, i64 2
  %d0 = call i32 @distance(ptr %slot, ptr %marker)
  %d1 = call i32 @distance(ptr %slot, ptr %next)
  %d2 = call i32 @distance(ptr %slot, ptr %inside)
  %passed = call i8 @by_value(ptr byval(%record) @records)
  %pointer = load ptr, ptr @second
  %indirect = load i8, ptr %pointer
  %direct = load i8, ptr getelementptr ([0 x %record], ptr @records, i64 0, i64 1)
  %whole = load %record, ptr @records
  %new = call %record @changed(%record %whole, [0 x i8] undef)
  store %record %new, ptr %next
  %stored = load i8, ptr %next
  %v0 = zext i8 %passed to i32
  %v1 = zext i8 %indirect to i32
  %v2 = zext i8 %direct to i32
  %v3 = zext i8 %stored to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %d0, i32 %d1, i32 %d2, i32 %v0, i32 %v1, i32 %v2, i32 %v3)
  ret i32 0
}
