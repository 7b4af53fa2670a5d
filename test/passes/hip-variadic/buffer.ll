; RUN: split-file %s %t
; RUN: %opt -passes=hip-variadic -S %t/sum.ll -o %t/lowered.ll
; RUN: FileCheck %s --implicit-check-not='call {{.*}}llvm.va_' --implicit-check-not=va_arg < %t/lowered.ll
; RUN: %lli %t/lowered.ll | FileCheck %s --check-prefix=OUT
; CHECK: define internal spir_func i64 @sum(i32 %first, ptr addrspace(4) %extra)
; OUT: 4294967319 4294967319

; RUN: not %opt -passes=hip-variadic -S %t/errors.ll 2>&1 | FileCheck %s --check-prefix=ERROR
; ERROR: error: Clang's va_arg of a struct or a function pointer cannot be lowered
; ERROR: error: the address of 'printf' cannot be taken on the device

;--- sum.ll
target triple = "spirv64"

@format = constant [11 x i8] c"%lld %lld\0A\00"
declare i32 @printf(ptr, ...)

; first + 2 * an i32 + an i64 + a double
define internal spir_func i64 @sum(i32 %first, ...) {
  %list = alloca ptr addrspace(4)
  %copy = alloca ptr addrspace(4)
  call void @llvm.va_start.p0(ptr %list)
  call void @llvm.va_copy.p0(ptr %copy, ptr %list)
  %a = va_arg ptr %list, i32
  %b = va_arg ptr %list, i64
  %c = va_arg ptr %list, double
  %again = va_arg ptr %copy, i32
  call void @llvm.va_end.p0(ptr %list)
  %twice = add i32 %a, %again
  %narrow = add i32 %twice, %first
  %wide = sext i32 %narrow to i64
  %whole = fptosi double %c to i64
  %partial = add i64 %wide, %b
  %total = add i64 %partial, %whole
  ret i64 %total
}

define internal i64 @through(ptr %function) {
  %total = call spir_func i64 (i32, ...) %function(i32 1, i32 3, i64 4294967296, double 16.0)
  ret i64 %total
}

define i32 @main() {
  %direct = call spir_func i64 (i32, ...) @sum(i32 1, i32 3, i64 4294967296, double 16.0)
  %indirect = call i64 @through(ptr @sum)
  call i32 (ptr, ...) @printf(ptr @format, i64 %direct, i64 %indirect)
  ret i32 0
}

;--- errors.ll
declare i32 @printf(ptr, ...)

define void @misuse(ptr %list) {
  %aggregate = va_arg ptr %list, ptr
  store ptr @printf, ptr %list
  ret void
}
