; What chipStar's contract refuses, ours samples in software.
; RUN: not %opt -passes=hip-textures -S %s 2>&1 | FileCheck %s
; RUN: %opt '-passes=hip-textures<contract=hipspv>' -S %s | FileCheck %s --check-prefix=OURS --implicit-check-not=spirv.Image --implicit-check-not='call {{.*}}@_chip'
; OURS: call spir_func <4 x i32> @hipspv.texture.texel(
; OURS: call spir_func <4 x i32> @hipspv.texture.sample2d(
target triple = "spirv64"

declare spir_func <4 x float> @_chip_tex1dfetchf(ptr addrspace(4), i32)
declare spir_func <4 x float> @_chip_tex2df(ptr addrspace(4), <2 x float>)

; CHECK: error: this texture object does not come straight from a kernel parameter
; CHECK-NEXT: note: in kernel 'loaded'
define spir_kernel void @loaded(ptr addrspace(1) %table) {
  %texture = load ptr addrspace(4), ptr addrspace(1) %table
  %texel = call spir_func <4 x float> @_chip_tex1dfetchf(ptr addrspace(4) %texture, i32 0)
  ret void
}

; CHECK: error: a texture object is stored, compared or otherwise used as data
; CHECK-NEXT: note: in kernel 'stored'
define spir_kernel void @stored(ptr addrspace(4) %texture, ptr addrspace(1) %out) {
  store ptr addrspace(4) %texture, ptr addrspace(1) %out
  %texel = call spir_func <4 x float> @_chip_tex1dfetchf(ptr addrspace(4) %texture, i32 0)
  ret void
}

; CHECK: error: one texture object is read both as 1D and as 2D
define spir_kernel void @mixed(ptr addrspace(4) %texture) {
  %line = call spir_func <4 x float> @_chip_tex1dfetchf(ptr addrspace(4) %texture, i32 0)
  %plane = call spir_func <4 x float> @_chip_tex2df(ptr addrspace(4) %texture, <2 x float> zeroinitializer)
  ret void
}

; CHECK: error: a kernel reaches this fetch without having a texture parameter
define spir_kernel void @null() {
  %texel = call spir_func <4 x float> @_chip_tex1dfetchf(ptr addrspace(4) null, i32 0)
  ret void
}
