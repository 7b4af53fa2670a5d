; With no debugger attached, a stop does nothing.
; RUN: %opt -passes=hip-debug-lines -S %s -o %t.ll && %lli %t.ll
; RUN: sed "s|global ptr null|global ptr @main|" %t.ll > %t.attached.ll
; RUN: (%lli %t.attached.ll 2>&1 || true) | grep "Stack dump"
target triple = "spirv64"

@__hipspv_stepping = constant i32 0

declare void @hipspv.debug.stop()

define i32 @main() {
  call void @hipspv.debug.stop()
  ret i32 0
}
