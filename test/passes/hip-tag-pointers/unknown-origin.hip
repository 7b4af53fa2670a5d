// Pointers whose space is known only at run time work as generic ones and as tagged ones.
// RUN: hipcc -O2 %s -o %t && %t | FileCheck %s
// RUN: hipcc -O2 --device-features=-generic-pointers %s -o %t && %t | FileCheck %s
#include <cstdio>
#include <hip/hip_runtime.h>

constexpr int THREADS = 64;

__global__ void k(int *out, int *volatile *table) {
  __shared__ int tile[THREADS], total;
  int t = threadIdx.x, own = 0;
  if (t == 0) total = 0;
  tile[t] = 0;
  table[t] = t % 3 == 0 ? out + t : t % 3 == 1 ? tile + t : &own;
  table[THREADS + t] = t % 2 ? &total : out + THREADS;
  __threadfence();
  __syncthreads();
  *table[t] += t;
  atomicAdd(table[THREADS + t], t);
  __syncthreads();
  out[t] += 100 * tile[t] + 10000 * own;
  if (t == 0) out[THREADS + 1] = total;
}

int main() {
  int *out, **table;
  (void)hipMallocManaged(&out, (THREADS + 2) * sizeof(int));
  (void)hipMalloc(&table, 2 * THREADS * sizeof(int *));
  (void)hipMemset(out, 0, (THREADS + 2) * sizeof(int));
  k<<<1, THREADS>>>(out, table);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  // CHECK: 60 6100 620000 63 992 1024
  for (int i = 60; i < THREADS + 2; i++) printf("%d ", out[i]);
}
