; RUN: %opt -passes=hip-hidden-parameters -S %s | FileCheck %s --implicit-check-not=@hipspv. --implicit-check-not='memory('
target triple = "spirv64"

declare spir_func ptr addrspace(1) @hipspv.hidden.variable.v()
declare spir_func ptr addrspace(3) @hipspv.hidden.dynamic_shared()
declare spir_func i32 @hipspv.hidden.own()
declare spir_func void @hipspv.provide.own(i32)

; CHECK: define internal spir_func noundef i32 @leaf(i8 signext %kept, i32 %own, ptr addrspace(1) %variable.v) #[[CONVERGENT:[0-9]+]]
; CHECK-NEXT: store i8 %kept, ptr addrspace(1) %variable.v
; CHECK-NEXT: ret i32 %own
define internal spir_func noundef i32 @leaf(i8 signext %kept) convergent memory(write, argmem: none) {
  %v = call spir_func ptr addrspace(1) @hipspv.hidden.variable.v()
  %provided = call spir_func i32 @hipspv.hidden.own()
  store i8 %kept, ptr addrspace(1) %v
  ret i32 %provided
}

; CHECK: define spir_kernel void @kernel(i32 %n, ptr addrspace(3) {{.*}} %dynamic_shared, ptr addrspace(1) {{.*}} %variable.v) !intel_reqd_sub_group_size
; CHECK-NEXT: %result = call spir_func i32 @leaf(i8 signext 1, i32 %n, ptr addrspace(1) %variable.v) #[[CONVERGENT]], !note
; CHECK-NEXT: store i32 %result, ptr addrspace(3) %dynamic_shared
define spir_kernel void @kernel(i32 %n) !intel_reqd_sub_group_size !0 {
  call spir_func void @hipspv.provide.own(i32 %n)
  %result = call spir_func i32 @leaf(i8 signext 1) convergent, !note !0
  %shared = call spir_func ptr addrspace(3) @hipspv.hidden.dynamic_shared()
  store i32 %result, ptr addrspace(3) %shared
  ret void
}

; CHECK: define spir_kernel void @bystander(i32 %n) {
define spir_kernel void @bystander(i32 %n) {
  ret void
}

; CHECK: attributes #[[CONVERGENT]] = { convergent }
!0 = !{i32 16}
