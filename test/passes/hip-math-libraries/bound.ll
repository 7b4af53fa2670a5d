; RUN: %opt -passes=hip-math-libraries -S %s | FileCheck %s --implicit-check-not=' @__hipspv_math'
target triple = "spirv64"

declare spir_func float @__hipspv_math.sinh.f(float)

define spir_func float @user(float %x) {
  %y = call spir_func float @__hipspv_math.sinh.f(float %x)
  ret float %y
}

; CHECK: load ptr, ptr @__hipspv_import_Sleef_sinhf_u10
; CHECK: fcmp ogt float {{.*}}, 8.8
; CHECK: call {{.*}}double @hipspv.c.sinh(double
