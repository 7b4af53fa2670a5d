// Remarks say what was done to each kernel and why, through hipcc and through opt, and only on request.
// REQUIRES: llvm19
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: hipcc -c --offload-device-only -Rpass=hip --save-temps %s -o out 2>&1 | FileCheck %s
// RUN: %opt -passes=hip-post-link-passes -pass-remarks=hip *-link.bc -o out 2>&1 | FileCheck %s
// RUN: %opt -passes=hip-post-link-passes *-link.bc -o out 2>&1 | count 0
#include <hip/hip_runtime.h>

struct Large {
  int words[400];
};
__device__ int counter;

// CHECK-DAG: remarks.hip:[[@LINE+2]]:{{.*}}kernel 'hidden(int*, Large)': hidden parameters are added: dynamic_shared, variable_block
// CHECK-DAG: remarks.hip:[[@LINE+1]]:{{.*}}kernel 'hidden(int*, Large)': arguments are spilled to memory, {{.*}}: 2 (1600 bytes)
__global__ void hidden(int *out, Large large) {
  extern __shared__ int tile[];
  *out = tile[*out] + counter + large.words[*out];
}

__global__ void unknown(int **table) {
  __shared__ int tile;
  table[threadIdx.x] = &tile;
  // CHECK-DAG: remarks.hip:[[@LINE+2]]:{{.*}}a pointer stays generic: it may point to global or shared memory; it comes from memory or an integer, and a shared address is put in one at {{.*}}remarks.hip:[[@LINE-1]]:
  // CHECK-DAG: remarks.hip:[[@LINE+1]]:{{.*}}an access counts as indirect: its pointer is read from memory
  *table[0] = 1;
}
