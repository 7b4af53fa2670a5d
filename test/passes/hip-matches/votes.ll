; RUN: %opt -passes=hip-matches -S %s | FileCheck %s --implicit-check-not=match_sync
target triple = "spirv64"

declare spir_func i32 @__hipspv_match_sync(i32, i32)

; A byte needs eight votes.
; CHECK-LABEL: @of_byte(
; CHECK: icmp ult i32 {{.*}}, 8
; CHECK: call {{.*}} @__hipspv_ballot_sync(i32 %members,
define spir_func i32 @of_byte(i32 %members, i8 %key) {
  %word = zext i8 %key to i32
  %alike = call spir_func i32 @__hipspv_match_sync(i32 %members, i32 %word)
  ret i32 %alike
}
