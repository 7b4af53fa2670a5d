; RUN: %opt -passes=hip-finish -S %s | FileCheck %s --implicit-check-not=__hipspv_ --implicit-check-not=DISubprogram
; RUN: %opt '-passes=hip-finish<debug-info=on>' -S %s | FileCheck %s --check-prefixes=CHECK,DEBUG
; CHECK: !{i32 5, !"hipspv.lowered", [[KERNELS:![0-9]+]]}
; CHECK: [[KERNELS]] = !{i32 1}
; DEBUG: DISubprogram(name: "kernel"

@__hipspv_contract_1 = weak addrspace(1) global i32 0
@__hipspv_relocatable = weak addrspace(1) global i32 0

define spir_kernel void @kernel() !dbg !3 {
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.hip", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
