; RUN: %opt -passes=hip-inline-shared-users -S %s | FileCheck %s

target triple = "spirv64"

@tile = internal addrspace(3) global [4 x i32] undef

; CHECK: define {{.*}} @names_it() [[INLINE:#[0-9]+]]
define internal spir_func void @names_it() noinline {
  store i32 1, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i64 4)
  ret void
}

; CHECK: define {{.*}} @calls_that() [[INLINE]]
define internal spir_func void @calls_that() {
  call spir_func void @names_it()
  ret void
}

; CHECK: define {{.*}} @is_given_it({{.*}}) [[KEEP:#[0-9]+]]
define internal spir_func void @is_given_it(ptr addrspace(3) %cell) noinline {
  store i32 1, ptr addrspace(3) %cell
  ret void
}

; CHECK: define spir_kernel void @kernel() {
define spir_kernel void @kernel() {
  call spir_func void @calls_that()
  call spir_func void @is_given_it(ptr addrspace(3) @tile)
  ret void
}

; CHECK-DAG: attributes [[INLINE]] = { alwaysinline }
; CHECK-DAG: attributes [[KEEP]] = { noinline }
