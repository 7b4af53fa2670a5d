; RUN: %opt -passes=hip-optimize -S < %s | FileCheck %s --check-prefixes=CHECK,ON --implicit-check-not=alloca --implicit-check-not=optnone
; RUN: %opt '-passes=hip-optimize<inline=off>' -S < %s | FileCheck %s --check-prefixes=CHECK,OFF --implicit-check-not=alloca
target triple = "spirv64"

define internal spir_func i32 @unoptimized(i32 %x) noinline optnone {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %value = load i32, ptr %slot
  ret i32 %value
}

define internal spir_func void @asked_for() noinline {
  ret void
}

; CHECK-LABEL: @kernel(
; OFF-NEXT: call spir_func i32 @unoptimized(i32 7)
; CHECK-NEXT: call spir_func void @asked_for()
; ON-NEXT: store i32 7,
define spir_kernel void @kernel(ptr addrspace(1) %out) noinline optnone {
  %value = call spir_func i32 @unoptimized(i32 7)
  call spir_func void @asked_for()
  store i32 %value, ptr addrspace(1) %out
  ret void
}
