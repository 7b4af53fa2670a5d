; RUN: %opt -passes=hip-printf -S %s | FileCheck %s --implicit-check-not=__hipspv_eprintf
; RUN: %opt -passes=hip-post-link-passes %s | %spirv -o %t.spv

target triple = "spirv64"

@mixed = private addrspace(1) constant [18 x i8] c"%s %*lld%% %+.2u\0A\00"
@string = private addrspace(2) constant [5 x i8] c"<%s>\00"
@yes = private addrspace(1) constant [4 x i8] c"1%d\00"
@no = private addrspace(1) constant [2 x i8] c"n\00"

; CHECK-DAG: [[MIXED:@printf.format[.0-9]*]] = private unnamed_addr addrspace(2) constant {{.*}} c"1%%d %-7ld%% %.2u\0A\00"
; CHECK-DAG: [[YES:@printf.format[.0-9]*]] = {{.*}} c"<1%%d>\00"
; CHECK-DAG: [[NO:@printf.format[.0-9]*]] = {{.*}} c"<n>\00"

declare spir_func i32 @printf(ptr addrspace(4), ...)
declare spir_func i32 @__hipspv_eprintf(ptr addrspace(4), ...)

; CHECK-LABEL: @folded(
; CHECK-NEXT: call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) [[MIXED]], i64 %n, i32 5)
; CHECK-NEXT: store i32 4,
define spir_kernel void @folded(i64 %n, ptr addrspace(1) %out) {
  %r = call spir_func i32 (ptr addrspace(4), ...) @__hipspv_eprintf(ptr addrspace(4) addrspacecast (ptr addrspace(1) @mixed to ptr addrspace(4)), ptr addrspace(1) @yes, i32 -7, i64 %n, i32 5)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; The call's type differs from the callee's, as in chipStar's library.
; CHECK-LABEL: @chosen(
; CHECK: switch
; CHECK: @printf(ptr addrspace(2) [[YES]])
; CHECK: @printf(ptr addrspace(2) [[NO]])
define spir_kernel void @chosen(i32 %n) {
  %c = icmp eq i32 %n, 0
  %s = select i1 %c, ptr addrspace(1) @yes, ptr addrspace(1) @no
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @string, ptr addrspace(1) %s)
  ret void
}
