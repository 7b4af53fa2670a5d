; Built-ins get a call for each space, and a device that has generic pointers keeps those it needs,
; unless the code asks where one points.
; RUN: %opt -passes='hip-tag-pointers<features=-generic-pointers>' -S %s > %t
; RUN: FileCheck %s --implicit-check-not='addrspace(4)' < %t
; RUN: %opt -passes=hip-tag-pointers -S %s | FileCheck %s --implicit-check-not='addrspace(4)'
; RUN: grep -v __to_local %s | %opt -passes=hip-tag-pointers -S | FileCheck %s --check-prefix=KEPT
; RUN: sed 's/_Z5frexpfPU3AS4i/__chip_atomic_add_f32/' %s \
; RUN:   | not %opt -passes='hip-tag-pointers<features=-generic-pointers>' -S 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REFUSED
target triple = "spirv64"

; CHECK: %pair = type { ptr addrspace(1), i32 }
%pair = type { ptr addrspace(4), i32 }
@tile = internal addrspace(3) global i32 undef
; CHECK: @table = addrspace(1) global %pair zeroinitializer
@table = addrspace(1) global %pair zeroinitializer

declare spir_func float @_Z5frexpfPU3AS4i(float, ptr addrspace(4))
declare spir_func ptr addrspace(3) @__to_local(ptr addrspace(4))

; CHECK-LABEL: define spir_kernel void @k(ptr byval(%pair)
; CHECK: switch i32
; CHECK: call spir_func float @_Z5frexpfPU3AS3i(float %x, ptr addrspace(3)
; CHECK: call spir_func float @_Z5frexpfPU3AS1i(float %x, ptr addrspace(1)
; CHECK: [[IS_SHARED:%.*]] = icmp eq i32 {{.*}}, 2
; CHECK: select i1 [[IS_SHARED]], ptr addrspace(3)
; KEPT: call spir_func float @_Z5frexpfPU3AS4i
; REFUSED: error: this needs generic pointers, and device 'chipstar' lacks feature 'generic-pointers'
define spir_kernel void @k(ptr byval(%pair) %in, i1 %choice, float %x) {
  %global = load ptr addrspace(4), ptr %in
  %either = select i1 %choice, ptr addrspace(4) %global,
                               ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4))
  call spir_func float @_Z5frexpfPU3AS4i(float %x, ptr addrspace(4) %either)
  call spir_func ptr addrspace(3) @__to_local(ptr addrspace(4) %either)
  ret void
}
