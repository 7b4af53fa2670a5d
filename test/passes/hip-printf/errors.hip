// RUN: not env HIPSPV_OPTIONS=contract=chipstar hipcc -w -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,CHIPSTAR
// RUN: not hipcc -w -c %s -o %t.o 2>&1 | FileCheck %s --check-prefixes=CHECK,OURS

#include <hip/hip_runtime.h>

__device__ char changeable[] = "%d\n";

// CHIPSTAR: found 6 errors
// OURS: found 2 errors
__global__ void k(const char *given, int n, double x) {
  // CHIPSTAR: errors.hip:[[@LINE+1]]:3: error: under chipStar's contract, a printf format must be
  printf(given, n);
  // CHIPSTAR: errors.hip:[[@LINE+1]]:3: error: under chipStar's contract, a printf format must be
  printf(changeable, n);
  char built[] = "%?\n";
  built[1] = n;
  // CHIPSTAR: errors.hip:[[@LINE+1]]:3: error: under chipStar's contract, a printf format must be
  printf(built, n);
  // CHIPSTAR: errors.hip:[[@LINE+1]]:3: error: under chipStar's contract, '%a' needs a small
  printf("%.*a\n", n, x);
  printf("%.3a %s\n", x, given);
  // CHECK: errors.hip:[[@LINE+1]]:3: error: printf cannot print '%ls' on the device
  printf("%ls\n", L"wide");
  // CHECK: errors.hip:[[@LINE+1]]:3: error: printf cannot print '%v2d' on the device
  printf("%v2d\n", n);
}
