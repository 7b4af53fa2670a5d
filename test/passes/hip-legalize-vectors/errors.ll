; RUN: split-file %s %t
; RUN: not %opt -passes=hip-legalize-vectors -disable-output %t/types.ll 2>&1 | FileCheck %s --check-prefix=TYPES
; RUN: not %opt -passes=hip-legalize-vectors -disable-output %t/operations.ll 2>&1 | FileCheck %s

;--- types.ll
; TYPES: found 4 errors
; TYPES: quad.hip:7:3: error: SPIR-V has no type like 'fp128'
define void @quad(ptr %p) !dbg !3 {
  %x = load fp128, ptr %p, !dbg !DILocation(line: 7, column: 3, scope: !3)
  ret void
}

; TYPES: error: SPIR-V has no type like '<vscale x 4 x i32>'
define void @scalable(<vscale x 4 x i32> %v) {
  ret void
}

; TYPES: error: SPIR-V has no type like '<vscale x 2 x i64>'
define void @scalable_slot() {
  %slot = alloca <vscale x 2 x i64>
  ret void
}

; TYPES: error: a value of type '<1025 x i8>' has more than 1024 elements
define <1025 x i8> @too_long(<1025 x i8> %v) {
  ret <1025 x i8> %v
}

define <1024 x i8> @longest(<1024 x i8> %v) {
  ret <1024 x i8> %v
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: LineTablesOnly)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "quad.hip", directory: "")
!3 = distinct !DISubprogram(name: "quad", file: !2, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)

;--- operations.ll
; CHECK: found 2 errors
define void @operations(ptr %p, <5 x i32> %v, <8 x i1> %m) {
; CHECK: error: a call to 'llvm.vector.reverse.v5i32' on '<5 x i32>' has no equivalent in SPIR-V
  %reversed = call <5 x i32> @llvm.vector.reverse.v5i32(<5 x i32> %v)
; CHECK: error: a call to 'llvm.masked.compressstore.v8i1' on '<8 x i1>'
  call void @llvm.masked.compressstore.v8i1(<8 x i1> %m, ptr %p, <8 x i1> %m)
  ret void
}
