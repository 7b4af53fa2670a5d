; Each line starting with ";+" makes one indirect access, which must remove the marker.
; RUN: %opt -passes=hip-indirect-access -S %s | FileCheck %s
; CHECK: @__chip_module_has_no_IGBAs = addrspace(1) constant i8 1
; RUN: test $(grep -c '^;+' %s) = 8
; RUN: for line in $(grep -n '^;+' %s | cut -d: -f1); do \
; RUN:   sed "${line}s/^;+//" %s | %opt -passes=hip-indirect-access -S \
; RUN:     | FileCheck %s --check-prefix=INDIRECT --implicit-check-not=IGBAs || exit 1; \
; RUN: done
; INDIRECT: @kernel(
target triple = "spirv64"

@__chip_module_has_no_IGBAs = addrspace(1) constant i8 0

define internal spir_func ptr addrspace(1) @same(ptr addrspace(1) %p) {
  ret ptr addrspace(1) %p
}

define spir_kernel void @kernel(ptr addrspace(1) %table, ptr byval({ ptr addrspace(4) }) %struct, i64 %n) {
  %direct = call spir_func ptr addrspace(1) @same(ptr addrspace(1) %table)
  %moved_only = load ptr addrspace(4), ptr addrspace(1) %direct
  %is_null = icmp eq ptr addrspace(4) %moved_only, null
  store ptr addrspace(4) %moved_only, ptr addrspace(1) %table
;+ store i8 0, ptr addrspace(4) %moved_only
;+ %p = load ptr addrspace(4), ptr %struct store i8 0, ptr addrspace(4) %p
;+ %p = inttoptr i64 %n to ptr addrspace(1) %q = call spir_func ptr addrspace(1) @same(ptr addrspace(1) %p)
;+ store i8 0, ptr addrspace(1) inttoptr (i64 4096 to ptr addrspace(1))
;+ %p = getelementptr i8, ptr addrspace(4) null, i64 %n store i8 0, ptr addrspace(4) %p
;+ %s = load { ptr addrspace(4) }, ptr %struct %p = extractvalue { ptr addrspace(4) } %s, 0 store i8 0, ptr addrspace(4) %p
;+ %v = load <2 x ptr addrspace(1)>, ptr addrspace(1) %table %p = extractelement <2 x ptr addrspace(1)> %v, i32 1 store i8 0, ptr addrspace(1) %p
;+ %p = atomicrmw xchg ptr addrspace(1) %table, ptr addrspace(1) null monotonic call void @llvm.memset.p1.i64(ptr addrspace(1) %p, i8 0, i64 %n, i1 false)
  ret void
}
