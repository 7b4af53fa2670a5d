// What OpenCL cannot do is an error on the line that asks for it.
//
// RUN: not hipcc -DGRID -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=GRID
// RUN: not hipcc -c %s -o %t 2>&1 | FileCheck %s --check-prefix=CLOCK

#include <hip/hip_cooperative_groups.h>

__global__ void kernel(long long *time) {
#ifdef GRID
  // GRID: refused.hip:[[@LINE+1]]:{{.*}} cannot make blocks wait for each other
  cooperative_groups::this_grid().sync();
#endif
  // CLOCK: refused.hip:[[@LINE+1]]:{{.*}}readcyclecounter
  *time = clock();
}
