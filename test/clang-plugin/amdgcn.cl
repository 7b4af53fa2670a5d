// The object's note holds our formats. The stock pass would describe the star's call as "2:4:".

// DEFINE: %{clang} = clang --target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -cl-std=CL2.0 \
// DEFINE:   -fpass-plugin=%plugin -c %s -o %t.o
// RUN: %{clang} -O0 && llvm-readelf --notes %t.o | FileCheck %s
// RUN: %{clang} -O2 && llvm-readelf --notes %t.o | FileCheck %s
// RUN: %{clang} -O2 -DREASSIGNED && llvm-readelf --notes %t.o | FileCheck %s --check-prefixes=CHECK,AGAIN
// RUN: not %{clang} -O2 -DCOMPUTED -gline-tables-only 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: hidden_printf_buffer
// CHECK: amdhsa.printf:
// CHECK-NEXT: 1:2:4:4:%*d\n
// CHECK-NEXT: 2:2:8:4:local\72 %s %d\n
// AGAIN-NEXT: 3:1:4:again
kernel void k(int n, constant char *given) {
  printf("%*d\n", n, n);
  constant char *format = "local: %s %d\n";
  printf(format, "abcd", n);
#ifdef REASSIGNED
  format = "again";
  printf(format, n ? 1 : 2);
#endif
#ifdef COMPUTED
  // ERROR: amdgcn.cl:[[@LINE+1]]:3: error: on AMDGPU, a printf format must be a constant string
  printf(given, n);
#endif
}
