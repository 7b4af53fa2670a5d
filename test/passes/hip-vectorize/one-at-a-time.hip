// A remark says why a kernel has no vector form.
//
// RUN: hipcc -O2 -Rpass=hip -c %s -o %t.o 2>&1 | grep 'one thread at a time' | sort > %t
// RUN: FileCheck %s < %t && count 3 < %t
// CHECK-DAG: 'locks(int*)': a CPU runs one thread at a time, since a loop may wait for another thread
// CHECK-DAG: 'barriers_apart(int*)': {{.*}} since only some lanes of a warp may reach a barrier
// CHECK-DAG: 'calls_apart(int*)': {{.*}} since the lanes in a mask may be at different calls
#include <hip/hip_runtime.h>

__global__ void locks(int *p) {
  while (atomicCAS(p, 0, 1)) {}
  p[1]++;
  atomicExch(p, 0);
}

__global__ void barriers_apart(int *p) {
  for (int i = 0; i < p[threadIdx.x]; i++) __syncthreads();
  p[threadIdx.x] = 0;
}

__global__ void calls_apart(int *p) {
  int t = threadIdx.x;
  if (p[t]) p[t] = __shfl_xor_sync(~0u, t, 1);
  else atomicAdd(p + 32, __shfl_xor_sync(~0u, 2 * t, 1));
}

__global__ void returns_early(int *p, int n) {
  if (threadIdx.x >= n) return;
  p[threadIdx.x] = 1;
  __syncthreads();
  p[n + threadIdx.x] = p[0];
}
