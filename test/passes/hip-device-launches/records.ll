; test/programs/cuda/device-launches.cu runs such launches.
; RUN: %opt -passes=hip-device-launches -S %s | FileCheck %s
target triple = "spirv64"

declare spir_func i32 @hipspv.launch.configure(i32, i32, i32, i32, i32, i32, i64, i64)

define spir_func i32 @push() {
  %status = call spir_func i32 @hipspv.launch.configure(i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i64 0, i64 0)
  ret i32 %status
}

define spir_kernel void @child(i16 %n) {
  ret void
}

; The name and the argument are each padded to eight bytes.
; CHECK-LABEL: @parent(
; CHECK: @hipspv.launch.reserve(i32 5, i32 16)
; CHECK: store i64 431315576931
; CHECK: store i16 %n
; CHECK-NOT: call {{.*}}@child
define spir_kernel void @parent(i16 %n) {
  call spir_func i32 @push()
  call void @child(i16 %n)
  ret void
}
