; The copy is of the code as it was written, and the SPIR-V gets no check.
; RUN: rm -rf %t && mkdir %t && export HIPSPV_INTERNAL_NATIVE_FOLDER=%t
; RUN: %opt -passes=hip-post-link-passes -S %s | not grep hipspv.check
; RUN: llvm-dis %t/front.bc -o - | FileCheck %s --check-prefix=COPY
; RUN: %opt -passes=hip-cpu-passes -S %t/front.bc | grep 'call .*i64 %'
; COPY: %quotient = udiv i32 7, %n
;
; RUN: not %opt -passes='hip-post-link-passes<native=off>' %s -disable-output 2>&1 | FileCheck %s
; CHECK: error: --sanitize needs code for the host's processor
target triple = "spirv64"

@__hipspv_contract_1 = addrspace(1) constant i8 1

define spir_kernel void @store(ptr addrspace(1) %out, i32 %n) noinline optnone "hipspv-sanitize" {
  %quotient = udiv i32 7, %n
  store i32 %quotient, ptr addrspace(1) %out
  ret void
}
