; RUN: %opt -passes=hip-opencl-version -S %s | FileCheck %s
; RUN: echo | %opt -passes=hip-opencl-version -S | FileCheck %s
; CHECK: !opencl.ocl.version = !{[[ONLY:![0-9]+]]}
; CHECK: [[ONLY]] = !{i32 2, i32 0}

!opencl.ocl.version = !{!0, !1, !0}
!0 = !{i32 0, i32 0}
!1 = !{i32 3, i32 0}
