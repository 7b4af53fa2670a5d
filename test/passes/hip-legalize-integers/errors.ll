; RUN: split-file %s %t
; RUN: not %opt -passes=hip-legalize-integers -disable-output %t/types.ll 2>&1 | FileCheck %s --check-prefix=TYPES
; RUN: not %opt -passes=hip-legalize-integers -disable-output %t/operations.ll 2>&1 | FileCheck %s

;--- types.ll
; TYPES: found 3 errors
; TYPES: error: the initialiser of 'low' computes with an address in a type that SPIR-V lacks
@low = global i24 ptrtoint (ptr @low to i24)

; TYPES: error: an integer of 4097 bits is wider than the limit of 4096
; TYPES-NEXT: in 'too_wide'
define i4097 @too_wide(i4097 %a) {
  ret i4097 %a
}

define i4096 @widest(i4096 %a) {
  ret i4096 %a
}

; TYPES: error: a value of type '[1025 x i24]' has more than 1024 elements
define void @too_many(ptr %p) {
  %all = load [1025 x i24], ptr %p
  ret void
}

;--- operations.ll
; CHECK: found 6 errors
declare void @elsewhere(i24)

define void @operations(ptr %p, <2 x i24> %v) {
; CHECK: error: an atomic operation on 'i128' has no equivalent in SPIR-V
  %old = atomicrmw add ptr %p, i128 1 monotonic
; CHECK: error: a call to 'elsewhere' on 'i24' has no equivalent in SPIR-V
  call void @elsewhere(i24 1)
; CHECK: error: an indirect call on 'i24'
  call void %p(i24 1)
; CHECK: error: a call to 'llvm.smul.fix.i24' on 'i24'
  %fixed = call i24 @llvm.smul.fix.i24(i24 1, i24 2, i32 3)
; CHECK: run hip-legalize-vectors first
  %lane = extractelement <2 x i24> %v, i32 0
  ret void
}

; CHECK: error: the variadic function 'variadic' passes 'i24'
define void @variadic(i24 %a, ...) {
  ret void
}
