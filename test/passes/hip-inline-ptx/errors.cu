// Each error names its line. Assembly that no kernel reaches is not looked at.
//
// RUN: not cucc -c %s -o %t 2>&1 | FileCheck %s
// CHECK: error: hipspv found 12 errors
__device__ void unreached() { asm volatile("setmaxnreg.inc.sync.aligned.u32 64;"); }

__device__ void recursive(int n) {
  if (n > 1) recursive(n - 1), recursive(n - 2);
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: the PTX instruction 'exit' is in a function that is recursive
  if (n < 0) asm volatile("exit;");
}

__global__ void kernel(int *x) {
  recursive(*x);
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: the PTX instruction 'wgmma.fence.sync.aligned' is not supported
  asm volatile("wgmma.fence.sync.aligned;");
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: the PTX instruction 'add.u32' is not supported with these operands
  asm volatile("add.u32 %0, %0;" : "+r"(*x));
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: '%smid' is no PTX register that is declared or supported
  asm volatile("mov.u32 %0, %smid;" : "=r"(*x));
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: the PTX label 'away' is not in this asm statement
  asm volatile("bra away;");
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: the PTX directive '.shared' is not supported
  asm volatile(".shared .u32 word;");
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: PTX registers of type '.b128' are not supported
  asm volatile(".reg .b128 wide;");
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: inline PTX has the end where ';' should be, in 'mov.u32'
  asm volatile("mov.u32 %0, 1" : "=r"(*x));
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: inline PTX has '09', which is no number
  asm volatile("mov.u32 %0, 09;" : "=r"(*x));
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: inline PTX has a quotient that is undefined
  asm volatile("mov.u32 %0, 1 / 0;" : "=r"(*x));
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: operand %0 of inline PTX must be a number or a pointer in a register
  asm volatile("st.u32 %0, 1;" : "=m"(*x));
#define TEN "----------"
  // CHECK-DAG: errors.cu:[[@LINE+1]]:{{.*}}error: inline PTX has an expression that nests over 64 deep
  asm volatile("mov.u32 %0, " TEN TEN TEN TEN TEN TEN TEN "1;" : "=r"(*x));
}
