; RUN: %opt -passes='hip-pocl-switches<device=generic>' %s -S | FileCheck %s --check-prefixes=CHECK,POCL
; RUN: %opt -passes='hip-pocl-switches<device=intel-gpu>' %s -S | FileCheck %s --check-prefixes=CHECK,GPU

target triple = "spirv64"

; CHECK-LABEL: @waits_in_arm(
; POCL-NOT: switch
; GPU: switch
define spir_kernel void @waits_in_arm(i32 %choice) {
  switch i32 %choice, label %end [ i32 1, label %arm
                                   i32 7, label %arm ]
arm:
  call spir_func void @__hipspv_barrier()
  br label %end
end:
  ret void
}

; CHECK-LABEL: @waits_afterwards(
; CHECK: switch
define spir_kernel void @waits_afterwards(i32 %choice) {
  switch i32 %choice, label %end [ i32 1, label %arm ]
arm:
  br label %end
end:
  call spir_func void @__hipspv_barrier()
  ret void
}

declare spir_func void @__hipspv_barrier()
