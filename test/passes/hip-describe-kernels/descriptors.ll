; RUN: %opt -passes=hip-post-link-passes -S %s | FileCheck %s --implicit-check-not=hipspv-hidden --implicit-check-not=hipspv.packed --implicit-check-not=__chip_
; RUN: %opt '-passes=hip-post-link-passes<contract=chipstar>' -S %s | FileCheck %s --check-prefix=CHIPSTAR --implicit-check-not=__hipspv_
; CHIPSTAR: @__chip_spilled_args_everything =
target triple = "spirv64"

@__hipspv_contract_1 = weak addrspace(1) externally_initialized global i32 0
@__hipspv_architecture_750 = weak addrspace(1) externally_initialized global i32 0
@byte = addrspace(3) global i8 undef
@words = addrspace(3) global [2 x i32] undef, align 4
@hipspv.added = internal addrspace(3) global [64 x i32] undef
@shared = external addrspace(3) global [0 x i32]
declare spir_func <4 x float> @_chip_tex1dfetchf(ptr addrspace(4), i32)

; CHECK: @__hipspv_module = addrspace(1) constant [4 x i32] [i32 1, i32 0, i32 0, i32 1]
; Version, architecture, no arithmetic on half, and the device's name.
; CHECK: @__hipspv_target = addrspace(1) constant [11 x i32] [i32 1, i32 750, i32 0, i32 99, i32 104,
; CHECK: @__hipspv_kernel_nothing = addrspace(1) constant [4 x i32] [i32 1, i32 0, i32 0, i32 0]
define spir_kernel void @nothing() {
  ret void
}

; Only the program's own shared memory counts.
; CHECK: @__hipspv_needs_shares = addrspace(1) constant [4 x i32] [i32 1, i32 12, i32 0, i32 0]
define spir_kernel void @shares() {
  store volatile i8 1, ptr addrspace(3) @byte
  store volatile i32 1, ptr addrspace(3) @words
  store volatile i32 1, ptr addrspace(3) @hipspv.added
  ret void
}

; Version, indirect access, any sub-group size, four arguments.
; CHECK: @__hipspv_kernel_everything = addrspace(1) constant [18 x i32] [i32 1, i32 1, i32 0, i32 4,
; A texture, a packed struct, a byte and a pointer.
; CHECK-SAME: i32 4, i32 8, i32 8, i32 3, i32 2000, i32 16, i32 0, i32 1, i32 1, i32 1, i32 8, i32 8,
; Dynamic shared memory and the argument buffer.
; CHECK-SAME: i32 0, i32 6]
define spir_kernel void @everything(ptr addrspace(1) %texture, ptr byval([2000 x i8]) align 16 %large, i1 %flag, ptr addrspace(1) %table) {
  %handle = addrspacecast ptr addrspace(1) %texture to ptr addrspace(4)
  %index = load i32, ptr addrspace(3) @shared
  %texel = call spir_func <4 x float> @_chip_tex1dfetchf(ptr addrspace(4) %handle, i32 %index)
  %out = load ptr addrspace(1), ptr addrspace(1) %table
  store <4 x float> %texel, ptr addrspace(1) %out
  ret void
}
