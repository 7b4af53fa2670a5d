; RUN: split-file %s %t
; RUN: %opt -passes=hip-abort,hip-hidden-parameters -S %t/aborts.ll | FileCheck %s --implicit-check-not=@__chipspv_abort\( --implicit-check-not=llvm.trap --implicit-check-not=noreturn
; RUN: %opt '-passes=hip-abort<contract=hipspv>,hip-hidden-parameters' -S %t/aborts.ll | FileCheck %s --check-prefix=OURS --implicit-check-not=__chipspv
; RUN: %opt -passes=hip-abort -S %t/never.ll | FileCheck %s --check-prefix=NEVER --implicit-check-not=__chipspv

; CHECK: define internal spir_func void @fail(ptr %abort_reason)
; CHECK-NEXT: store i32 1, ptr %abort_reason
; CHECK-NEXT: ret void
; CHECK: define internal spir_func i32 @checked(i32 %x, ptr %abort_reason)
; CHECK: ret i32 0
; CHECK: define spir_kernel void @kernel(ptr addrspace(1) %out)
; CHECK: [[REASON:%.*]] = load i32, ptr
; CHECK: store i32 [[REASON]], ptr addrspace(1) @__chipspv_abort_called
; CHECK-NEXT: ret void
; CHECK: store i32 %value, ptr addrspace(1) %out
; CHECK: store i32 1, ptr addrspace(1) @__chipspv_abort_called

; OURS: @kernel(ptr addrspace(1) %out, ptr addrspace(1) "hipspv-hidden"="abort_flag" %abort_flag)
; OURS: @bystander()
; NEVER: @bystander()

;--- aborts.ll
target triple = "spirv64"

@__chipspv_abort_called = weak addrspace(1) externally_initialized global i32 0
declare spir_func void @__chipspv_abort(ptr addrspace(4))

define internal spir_func void @fail() noreturn {
  call spir_func void @__chipspv_abort(ptr addrspace(4) addrspacecast (ptr addrspace(1) @__chipspv_abort_called to ptr addrspace(4)))
  unreachable
}

define internal spir_func noundef range(i32 1, 9) i32 @checked(i32 returned %x) {
  %bad = icmp eq i32 %x, 0
  br i1 %bad, label %stop, label %go
stop:
  call spir_func void @fail() noreturn
  unreachable
go:
  ret i32 %x
}

define spir_kernel void @kernel(ptr addrspace(1) %out) {
  %value = call spir_func i32 @checked(i32 0)
  store i32 %value, ptr addrspace(1) %out
  call void @llvm.trap()
  unreachable
}

define spir_kernel void @bystander() {
  ret void
}

;--- never.ll
@__chipspv_abort_called = weak addrspace(1) externally_initialized global i32 0
declare spir_func void @__chipspv_abort(ptr addrspace(4))

define spir_kernel void @bystander() {
  ret void
}
