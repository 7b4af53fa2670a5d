; RUN: rm -rf %t && mkdir %t && export HIPSPV_INTERNAL_NATIVE_FOLDER=%t
; RUN: %opt -passes='hip-post-link-passes<native=off>' %s -o %t/out.bc && test ! -e %t/front.bc
; RUN: %opt -passes='hip-post-link-passes<contract=chipstar>' %s -o %t/out.bc && test ! -e %t/front.bc
;
; The CPU tail makes the same of the copy as of the module itself.
; RUN: %opt -passes=hip-post-link-passes %s -o %t/out.bc
; RUN: code() { %opt -passes=hip-cpu-passes | llc | grep -v '[.]file'; }
; RUN: code < %t/front.bc > %t/from-copy.s && code < %s | diff - %t/from-copy.s
;
; RUN: rm -r %t && not %opt -passes=hip-post-link-passes %s -disable-output 2>&1 | FileCheck %s
; CHECK: cannot write {{.*}}front.bc
target triple = "spirv64"

@__hipspv_contract_1 = addrspace(1) constant i8 1

define spir_kernel void @store(ptr addrspace(1) %out, i32 %n) {
  %quotient = udiv i32 7, %n
  store i32 %quotient, ptr addrspace(1) %out
  ret void
}
