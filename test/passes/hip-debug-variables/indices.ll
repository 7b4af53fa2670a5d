; `test/debugging` runs a debugger on the result.
; RUN: %opt -passes=hip-debug-variables -S %s | FileCheck %s
; RUN: sed 's/FullDebug/LineTablesOnly/' %s | %opt -passes=hip-debug-variables -S | not grep threadIdx
target triple = "spirv64"

; CHECK: @__hipspv_stepping =
; CHECK: call void @llvm.sideeffect(), !dbg [[LINE:![0-9]+]]
; CHECK-NEXT: store i32 1, ptr addrspace(1) %out, align 4, !dbg [[LINE]]
; CHECK-NEXT: call {{.*}}@hipspv.debug.stop()
; CHECK-NEXT: call void @llvm.trap()
; CHECK: !DILocalVariable(name: "threadIdx"
define spir_kernel void @kernel(ptr addrspace(1) %out) noinline optnone !dbg !3 {
  store i32 1, ptr addrspace(1) %out, !dbg !4
  call void @llvm.trap(), !dbg !4
  unreachable
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "kernel.hip", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, column: 3, scope: !3)
