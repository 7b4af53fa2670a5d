; Each thing that a producer cannot take is an error, and its legal neighbour is none.
; RUN: not %opt -passes='hip-verify<contract=hipspv>' -S %s 2>&1 | FileCheck %s

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

; CHECK: found 17 errors
define spir_kernel void @types(ptr addrspace(1) %p) {
  store <3 x i16> zeroinitializer, ptr addrspace(1) %p
  ; CHECK: error: SPIR-V has no type like 'i24'
  store {i8, [2 x i24]} zeroinitializer, ptr addrspace(1) %p
  ; CHECK: error: SPIR-V has no type like '<5 x i32>'
  store <5 x i32> zeroinitializer, ptr addrspace(1) %p
  ; CHECK: error: SPIR-V has no type like '[0 x i32]'
  %end = getelementptr [0 x i32], ptr addrspace(1) %p, i64 0, i64 1
  ; CHECK: error: SPIR-V has no type like 'ptr addrspace(9)'
  store ptr addrspace(9) null, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @instructions(ptr addrspace(1) %p, ptr addrspace(2) %constant, i32 %n) {
  ; CHECK: error: SPIR-V has no 'freeze'
  %frozen = freeze i32 %n
  ; CHECK: error: SPIR-V has no 'alloca' of a size that varies
  %array = alloca i32, i32 %n
  ; CHECK: error: SPIR-V has no 'va_arg'
  %next = va_arg ptr %array, i32
  ; CHECK: error: SPIR-V has no atomics like LLVM's
  atomicrmw nand ptr addrspace(1) %p, i32 1 monotonic
  %legal = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  ; CHECK: error: SPIR-V has no cast from 'ptr addrspace(2)' to 'ptr addrspace(4)'
  %generic = addrspacecast ptr addrspace(2) %constant to ptr addrspace(4)
  ; CHECK: error: this writes to constant memory
  store i32 1, ptr addrspace(2) %constant
  ; CHECK: error: SPIR-V has no calls through pointers
  call void %array()
  ; CHECK: error: SPIR-V has no address for the function 'variadic'
  store ptr @variadic, ptr addrspace(1) %p
  call i32 @llvm.ctpop.i32(i32 %n)
  call i64 @llvm.readcyclecounter()
  call spir_func i32 @_Z20sub_group_shuffle_upij(i32 %n, i32 1)
  call spir_func half @_Z9nextafterDhDh(half 0.0, half 1.0)
  ret void
}

; CHECK: error: 'indirectbr {{.*}}' cannot be lowered to SPIR-V
; CHECK: error: SPIR-V has no variadic functions
define spir_func void @variadic(ptr %to, ...) {
  indirectbr ptr %to, []
}

; CHECK: error: the intrinsic 'llvm.readcyclecounter' cannot be lowered to SPIR-V
declare i64 @llvm.readcyclecounter()
declare i32 @llvm.ctpop.i32(i32)
; CHECK: error: this needs Khronos sub-group shuffles, and device 'chipstar' lacks feature 'sub-group-shuffle'
declare spir_func i32 @_Z20sub_group_shuffle_upij(i32, i32)
; CHECK: error: this needs arithmetic on `half`
declare spir_func half @_Z9nextafterDhDh(half, half)
