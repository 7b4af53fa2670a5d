; RUN: %opt -passes=hip-textures,hip-hidden-parameters -S %s | FileCheck %s
; RUN: %opt -passes=hip-post-link-passes %s | %spirv
target triple = "spirv64"

declare spir_func <4 x float> @_chip_tex2df(ptr addrspace(4), <2 x float>)
declare spir_func <4 x i32> @_chip_tex1dfetchu(ptr addrspace(4), i32)

; CHECK-LABEL: define internal spir_func <4 x i32> @helper(
; CHECK: switch i64
; CHECK: call spir_func <4 x i32> @_Z12read_imageui14ocl_image1d_ro11ocl_sampleri({{.*}} %image1d.1, {{.*}} %sampler1d.1, i32 3)
; CHECK: call spir_func <4 x i32> @_Z12read_imageui14ocl_image1d_ro11ocl_sampleri({{.*}} %image1d.2, {{.*}} %sampler1d.2, i32 3)
define internal spir_func <4 x i32> @helper(ptr addrspace(4) %texture) noinline {
  %texel = call spir_func <4 x i32> @_chip_tex1dfetchu(ptr addrspace(4) %texture, i32 3)
  ret <4 x i32> %texel
}

; CHECK-LABEL: define spir_kernel void @kernel(
; CHECK-SAME: target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %a.image, target("spirv.Sampler") %a.sampler, i32 %n,
; CHECK-SAME: target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %plane.image, target("spirv.Sampler") %plane.sampler,
; CHECK-SAME: %b.image, target("spirv.Sampler") %b.sampler, ptr addrspace(1) %out)
; CHECK-NOT: switch
; CHECK: @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f({{.*}} %plane.image, {{.*}} %plane.sampler,
define spir_kernel void @kernel(ptr addrspace(1) %a, i32 %n, ptr addrspace(1) %plane, i64 %b, ptr addrspace(1) %out) {
  %first = addrspacecast ptr addrspace(1) %a to ptr addrspace(4)
  %second = inttoptr i64 %b to ptr addrspace(4)
  %is_zero = icmp eq i32 %n, 0
  %chosen = select i1 %is_zero, ptr addrspace(4) %first, ptr addrspace(4) %second
  %words = call spir_func <4 x i32> @helper(ptr addrspace(4) %chosen)
  store volatile <4 x i32> %words, ptr addrspace(1) %out
  %generic = addrspacecast ptr addrspace(1) %plane to ptr addrspace(4)
  %floats = call spir_func <4 x float> @_chip_tex2df(ptr addrspace(4) %generic, <2 x float> zeroinitializer)
  store volatile <4 x float> %floats, ptr addrspace(1) %out
  ret void
}
