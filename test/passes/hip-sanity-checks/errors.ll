; Every error is reported in one run, and no output is left behind.
; RUN: rm -f %t.bc
; RUN: not %opt -passes=hip-sanity-checks %s -o %t.bc 2>&1 | FileCheck %s --implicit-check-not='Stack dump'
; RUN: not test -e %t.bc
; CHECK: hipspv found 9 errors in the device code
target triple = "spirv64"

declare spir_func float @_Z3sinf(float)
declare spir_func <4 x i32> @_Z20convert_int4_sat_rteDv4_f(<4 x float>)
declare spir_func float @_Z21__chip_atomic_add_f32PU3AS4ff(ptr addrspace(4), float)
declare spir_func i32 @printf(ptr addrspace(4), ...)

; CHECK: error: undefined device function 'convert_colour(int)'
; CHECK-NEXT: note: in 'inner()'
; CHECK-NEXT: note: called from 'outer()'
; CHECK-NEXT: note: called from kernel 'entry()'
; CHECK-NEXT: note: define it with __device__
declare spir_func void @_Z14convert_colouri(i32)
; CHECK: error: undefined device function 'get_value(unsigned int)'
declare spir_func void @_Z9get_valuej(i32)

define spir_func void @_Z5innerv() {
  %sine = call spir_func float @_Z3sinf(float 1.0)
  %rounded = call spir_func <4 x i32> @_Z20convert_int4_sat_rteDv4_f(<4 x float> zeroinitializer)
  %old = call spir_func float @_Z21__chip_atomic_add_f32PU3AS4ff(ptr addrspace(4) null, float 1.0)
  %count = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) null)
  call spir_func void @_Z14convert_colouri(i32 1)
  call spir_func void @_Z9get_valuej(i32 1)
; CHECK: error: inline assembly cannot be lowered
  call void asm sideeffect "trap;", ""()
  ret void
}

define spir_func void @_Z5outerv() {
  call spir_func void @_Z5innerv()
; CHECK: error: 'sin(float)' is called as 'double (double)' but is 'float (float)'
  %wrong = call spir_func double @_Z3sinf(double 1.0)
; CHECK: error: kernel 'other()' is called from the device
  call spir_func void @_Z5otherv()
  ret void
}

define spir_kernel void @_Z5entryv() {
  call spir_func void @_Z5outerv()
  store i32 1, ptr addrspace(1) @missing
  store ptr addrspace(1) @threadIdx, ptr addrspace(3) @dynamic
; CHECK: error: exceptions, computed goto and asm goto cannot be used
  indirectbr ptr blockaddress(@_Z5entryv, %end), [label %end]
end:
  ret void
}

define spir_kernel void @_Z5otherv() {
  ret void
}

@threadIdx = extern_weak addrspace(1) global { i8 }
@dynamic = external addrspace(3) global [0 x i32]
; CHECK: error: undefined device variable 'missing'
; CHECK-NEXT: note: in kernel 'entry()'
@missing = external addrspace(1) global i32
; CHECK: error: 'each' is thread_local
@each = thread_local addrspace(1) global i32 0
; CHECK: error: a device variable has a constructor or destructor that runs code
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @_Z5outerv, ptr null }]
