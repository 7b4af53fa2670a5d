; Pointers, aggregates and memory intrinsics become valid SPIR-V.
; RUN: %opt -passes=hip-post-link-passes %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=generic>' %s | %spirv
; RUN: %opt -passes='hip-post-link-passes<device=intel-cpu;contract=hipspv>' %s | %spirv

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64"

@shared = internal addrspace(3) global [4 x i32] undef
@array = internal addrspace(1) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@holder = internal addrspace(1) constant ptr addrspace(4) addrspacecast (ptr addrspace(1) @array to ptr addrspace(4))

define spir_kernel void @intrinsics(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %n) {
  call void @llvm.memset(ptr addrspace(1) %out, i8 1, i64 %n, i1 false)
  call void @llvm.memset(ptr addrspace(1) %out, i8 1, i64 1000, i1 false)
  call void @llvm.memmove(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %n, i1 false)
  call void @llvm.memmove(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 1000, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %n, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 1000, i1 false)
  call void @llvm.prefetch(ptr addrspace(1) %in, i32 0, i32 3, i32 1)
  %some = icmp ne i64 %n, 0
  call void @llvm.assume(i1 %some)
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v0 = call ptr addrspace(1) @llvm.ptrmask(ptr addrspace(1) %in, i64 -16)
  store volatile ptr addrspace(1) %v0, ptr addrspace(1) %out
  %v1 = icmp eq ptr addrspace(1) %in, %out
  store volatile i1 %v1, ptr addrspace(1) %out
  %v2 = icmp ult ptr addrspace(1) %in, %out
  store volatile i1 %v2, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @stack(ptr addrspace(1) %out, i64 %n) {
  %fixed = alloca [4 x i32]
  call void @llvm.lifetime.start.p0(i64 16, ptr %fixed)
  store volatile i32 1, ptr %fixed
  call void @llvm.lifetime.end.p0(i64 16, ptr %fixed)
  %top = call ptr @llvm.stacksave()
  %varying = alloca i32, i64 %n
  store volatile i32 1, ptr %varying
  call void @llvm.stackrestore(ptr %top)
  ret void
}

define spir_kernel void @aggregates(ptr addrspace(1) %out, i32 %n) {
  %a = load volatile {i32, float}, ptr addrspace(1) %out
  %b = load volatile {i32, float}, ptr addrspace(1) %out
  %c = icmp eq i32 %n, 0
  %v0 = select i1 %c, {i32, float} %a, {i32, float} %b
  store volatile {i32, float} %v0, ptr addrspace(1) %out
  %v1 = getelementptr {i32, [0 x i32]}, ptr addrspace(1) %out, i32 0, i32 1, i32 %n
  store volatile ptr addrspace(1) %v1, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @addresses(ptr addrspace(1) %out) {
  %local = addrspacecast ptr addrspace(1) %out to ptr addrspace(3)
  store volatile i32 1, ptr addrspace(3) %local
  %v0 = load ptr addrspace(4), ptr addrspace(1) @holder
  store volatile ptr addrspace(4) %v0, ptr addrspace(1) %out
  %v1 = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @shared, i64 2)
  store volatile i32 %v1, ptr addrspace(1) %out
  %v2 = add i64 ptrtoint (ptr addrspace(3) @shared to i64), 1
  store volatile i64 %v2, ptr addrspace(1) %out
  %v3 = load i32, ptr addrspace(1) inttoptr (i64 4096 to ptr addrspace(1))
  store volatile i32 %v3, ptr addrspace(1) %out
  store volatile ptr addrspace(4) addrspacecast (ptr addrspace(3) @shared to ptr addrspace(4)), ptr addrspace(1) %out
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
