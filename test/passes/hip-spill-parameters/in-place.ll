; RUN: %opt -passes=hip-spill-parameters -S %s | FileCheck %s
; RUN: %opt '-passes=hip-spill-parameters<max-parameter-bytes=4096>' -S %s | FileCheck %s --check-prefix=ROOMY --implicit-check-not=__chip_spilled
; ROOMY: @read_only(i32 %n, ptr byval
target triple = "spirv64"

; Index 1 with 1024 bytes; index 2 with 2000.
; CHECK: @__chip_spilled_args_read_only = addrspace(1) constant [1 x i32] [i32 67108865]
; CHECK: @__chip_spilled_args_written = addrspace(1) constant [1 x i32] [i32 131072002]
; CHECK-NOT: __chip_spilled

; CHECK: @at_the_limit(ptr byval([1020 x i8]) %table, i32 %n)
define spir_kernel void @at_the_limit(ptr byval([1020 x i8]) %table, i32 %n) {
  ret void
}

; CHECK: @read_only(i32 %n, ptr addrspace(1) %table, <4 x float> %kept)
; CHECK-NEXT: [[AT:%.*]] = getelementptr inbounds i32, ptr addrspace(1) %table, i32 %n
; CHECK-NEXT: load i32, ptr addrspace(1) [[AT]]
define spir_kernel void @read_only(i32 %n, ptr byval([256 x i32]) align 4 %table, <4 x float> %kept) {
  %at = getelementptr inbounds i32, ptr %table, i32 %n
  %value = load i32, ptr %at
  ret void
}

; CHECK: @written({{.*}} %image, target("spirv.Sampler") %sampler, ptr addrspace(1) %table)
; CHECK-NEXT: [[COPY:%.*]] = alloca [2000 x i8], align 64
; CHECK-NEXT: call void @llvm.memcpy.p0.p1.i64(ptr align 32 [[COPY]], ptr addrspace(1) align 32 %table, i64 2000,
; CHECK-NEXT: store i8 1, ptr [[COPY]]
define spir_kernel void @written(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, ptr byval([2000 x i8]) align 64 %table) {
  store i8 1, ptr %table
  ret void
}
