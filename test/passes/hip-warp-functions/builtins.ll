; RUN: %opt -passes=hip-warp-functions -S %s | FileCheck %s --implicit-check-not=__hipspv_

target triple = "spirv64"

declare spir_func i32 @__hipspv_shuffle(i32, i32)
declare spir_func i32 @__hipspv_shuffle_sync(i32, i32, i32)
declare spir_func i32 @__hipspv_ballot_sync(i32, i32)
declare spir_func void @__hipspv_sync_lanes(i32)

; CHECK: %a = call spir_func i32 @_Z17sub_group_shufflejj(i32 %word, i32 1)
; CHECK: %b = call spir_func i32 @_Z17sub_group_shufflejj(i32 %a, i32 2)
; CHECK: call spir_func void @_Z17sub_group_barrierj(i32 3)
; CHECK: [[WORDS:%.*]] = call spir_func <4 x i32> @_Z16sub_group_balloti(i32 %b)
; CHECK: [[VOTES:%.*]] = extractelement <4 x i32> [[WORDS]], i32 0
; CHECK: [[EXISTING:%.*]] = lshr i32 -1,
; CHECK: [[KNOWN:%.*]] = and i32 [[VOTES]], [[EXISTING]]
; CHECK: %c = and i32 [[KNOWN]], %mask
define spir_func i32 @all(i32 %mask, i32 %word) {
  %a = call spir_func i32 @__hipspv_shuffle(i32 %word, i32 1)
  %b = call spir_func i32 @__hipspv_shuffle_sync(i32 %mask, i32 %a, i32 2)
  call spir_func void @__hipspv_sync_lanes(i32 %mask)
  %c = call spir_func i32 @__hipspv_ballot_sync(i32 %mask, i32 %b)
  ret i32 %c
}
