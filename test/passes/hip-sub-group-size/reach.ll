; RUN: %opt -passes=hip-sub-group-size -S %s | FileCheck %s -DSIZE=32
; RUN: %opt '-passes=hip-sub-group-size<warp-size=16>' -S %s | FileCheck %s -DSIZE=16

declare spir_func i32 @_Z17sub_group_shufflejj(i32, i32)
declare spir_func i64 @_Z13__chip_balloti(i32)
declare spir_func void @_Z7barrierj(i32)

define internal spir_func void @helper() {
  %value = call spir_func i32 @_Z17sub_group_shufflejj(i32 1, i32 0)
  ret void
}

; CHECK: @through_helper() !intel_reqd_sub_group_size [[WARP:![0-9]+]]
define spir_kernel void @through_helper() {
  call spir_func void @helper()
  ret void
}

; CHECK: @ballot() !intel_reqd_sub_group_size [[WARP]]
define spir_kernel void @ballot() {
  %votes = call spir_func i64 @_Z13__chip_balloti(i32 1)
  ret void
}

; CHECK: @any_size() {
define spir_kernel void @any_size() {
  call spir_func void @_Z7barrierj(i32 3)
  ret void
}

; CHECK: [[WARP]] = !{i32 [[SIZE]]}
