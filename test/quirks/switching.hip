// The description decides which workarounds a module has, and the runtime says if it lacks one.
//
// RUN: rm -rf %t.d && mkdir %t.d && cd %t.d
// DEFINE: %{lower} = hipcc -O2 --offload-device-only --save-temps -c %s
// RUN: %{lower} && spirv-dis *.out | grep -o "SpecId.*" | sort -u | count 2
// RUN: %{lower} --device-features=-intel-negations && spirv-dis *.out | grep -o "SpecId.*" | sort -u | count 1
// RUN: %{lower} --device=intel-gpu && spirv-dis *.out | not grep SpecId
//
// RUN: hipcc -O2 %s -o %t && %pocl %t 2>&1 | count 0
// RUN: hipcc -O2 --device-features=-intel-loops %s -o %t && %pocl %t 2>&1 | count 0
// RUN: %intel %t 2>&1 | FileCheck %s
// RUN: %intel HIPSPV_IGNORE_FAULTS=intel-loops %t 2>&1 | count 0
// CHECK: hipspv: results may be wrong: {{.*}} device 'generic', {{.*}} --device-features=+intel-loops{{$}}

__global__ void k(float *cells) {
  float mine = -cells[threadIdx.x];
  __syncthreads();
  cells[31 - threadIdx.x] = mine;
}

int main() {
  float *cells;
  (void)hipMalloc(&cells, 32 * sizeof(float));
  k<<<1, 32>>>(cells);
  return hipDeviceSynchronize();
}
