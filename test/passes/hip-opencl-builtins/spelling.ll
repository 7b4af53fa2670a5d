; RUN: %opt -passes=hip-opencl-builtins < %s -S | FileCheck %s --implicit-check-not=hipspv

target triple = "spirv64"

; The program's own function of a built-in's name makes way, and keeps its callers.
; CHECK: define spir_func float @own._Z3expf(
define spir_func float @_Z3expf(float %x) {
  ret float %x
}

; CHECK-LABEL: @kernel(
; CHECK-NEXT: call spir_func i64 @_Z12get_local_idj(i32 1)
; CHECK-NEXT: call spir_func i64 @_Z12get_local_idj(i32 2)
; CHECK-NEXT: call spir_func i32 @_Z22get_sub_group_local_idv()
; CHECK-NEXT: call spir_func void @_Z7barrierj(i32 3)
; CHECK-NEXT: call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 3, i32 5, i32 2)
; CHECK-NEXT: call spir_func float @_Z3expf(
; CHECK-NEXT: call spir_func float @own._Z3expf(
; CHECK-NEXT: call spir_func float @_Z17convert_float_rtpi(
define spir_kernel void @kernel(float %x) {
  %y = call spir_func i64 @hipspv.thread_index(i32 1)
  %z = call spir_func i64 @_Z12get_local_idj(i32 2)
  %lane = call spir_func i32 @__hipspv_lane()
  call spir_func void @__hipspv_barrier()
  call spir_func void @__hipspv_fence(i32 1)
  %library = call spir_func float @__hipspv_math.exp.f(float %x)
  %own = call spir_func float @_Z3expf(float %x)
  %up = call spir_func float @__hipspv_math.to_float_ru.i(i32 %lane)
  ret void
}

declare spir_func i64 @hipspv.thread_index(i32)
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func i32 @__hipspv_lane()
declare spir_func void @__hipspv_barrier()
declare spir_func void @__hipspv_fence(i32)
declare spir_func float @__hipspv_math.exp.f(float)
declare spir_func float @__hipspv_math.to_float_ru.i(i32)
