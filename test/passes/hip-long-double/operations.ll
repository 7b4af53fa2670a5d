; RUN: %opt -passes=hip-long-double,dce -S %s | FileCheck %s --implicit-check-not=x86_fp80

target triple = "spirv64"

; Arithmetic never touches the wide format.
; CHECK-LABEL: @computes(
; CHECK-NEXT: [[PRODUCT:%.*]] = fmul double %x, 1.5
; CHECK-NEXT: [[ROOT:%.*]] = call double @llvm.sqrt.f64(double [[PRODUCT]])
; CHECK-NEXT: ret double [[ROOT]]
define spir_func double @computes(double %x) {
  %wide = fpext double %x to x86_fp80
  %product = fmul x86_fp80 %wide, 0xK3FFFC000000000000000
  %root = call x86_fp80 @llvm.sqrt.f80(x86_fp80 %product)
  %narrow = fptrunc x86_fp80 %root to double
  ret double %narrow
}

; A copy keeps every bit.
; CHECK-LABEL: @copies(
; CHECK-NOT: double
; CHECK: store i64
; CHECK-NOT: double
; CHECK: store i16
define spir_func void @copies(ptr %from, ptr %to) {
  %value = load x86_fp80, ptr %from
  store x86_fp80 %value, ptr %to
  ret void
}

; The optimiser makes these of unions.
; CHECK-LABEL: @bits(
; CHECK: uitofp i64
; CHECK: ret i80
define spir_func i80 @bits(i80 %in) {
  %value = bitcast i80 %in to x86_fp80
  %negated = fneg x86_fp80 %value
  %out = bitcast x86_fp80 %negated to i80
  ret i80 %out
}

; CHECK-LABEL: @other_format(
; CHECK-NEXT: fadd fp128
define spir_func fp128 @other_format(fp128 %x) {
  %sum = fadd fp128 %x, %x
  ret fp128 %sum
}
