; The program's own `memset` must not take the calls that the code generator makes.
;
; RUN: %opt -passes=hip-pack-arguments,hip-entries %s | %opt -passes=hip-native-module \
; RUN:   | llc -filetype=obj -o %t.o
; RUN: llvm-nm -gj %t.o | paste -sd' ' | grep -x '__hipspv_annotations clear.form.0 memset'
; RUN: llvm-nm -uj %t.o | grep -x memset
target triple = "spirv64"

@__hipspv_contract_1 = addrspace(1) constant i8 1

define spir_func void @memset(ptr addrspace(1) %out) noinline {
  store i8 1, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @clear(ptr addrspace(1) %out, i64 %size) {
  call void @llvm.memset.p1.i64(ptr addrspace(1) %out, i8 0, i64 %size, i1 false)
  call spir_func void @memset(ptr addrspace(1) %out)
  ret void
}
