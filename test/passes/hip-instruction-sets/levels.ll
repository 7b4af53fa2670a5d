; Only the forms for a level use its registers.
;
; RUN: %opt -passes=hip-pack-arguments,hip-vectorize,hip-thread-stops,hip-entries %s \
; RUN:   | %opt -passes=hip-instruction-sets | %opt -passes=hip-native-module | llc > %t.s
; RUN: for form in 0 1 2 4; do \
; RUN:   sed -n "/^count.form.$form:/,/.size/p" %t.s | { grep -o '[yz]mm' || echo none; } | sort | tail -1; \
; RUN: done | paste -s | grep -xP 'zmm\tymm\tymm\tnone'
target triple = "spirv64"

@__hipspv_contract_1 = addrspace(1) constant i8 1

declare spir_func i64 @hipspv.thread_index(i32) memory(none)

define spir_kernel void @count(ptr addrspace(1) %out) {
  %x = call spir_func i64 @hipspv.thread_index(i32 0)
  %place = getelementptr i64, ptr addrspace(1) %out, i64 %x
  store i64 %x, ptr addrspace(1) %place
  ret void
}
