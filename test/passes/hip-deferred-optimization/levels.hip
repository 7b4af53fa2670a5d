// hipcc hands the plugin code as it was written, and the plugin optimises it at the level asked for.
// Code that this removes is not judged, and a pragma that cannot be followed draws no warning.
//
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: hipcc -O2 --save-temps --offload-device-only -c %s 2>&1 | count 0
// RUN: llvm-dis *-link.bc -o - | FileCheck %s --check-prefix=WRITTEN
// RUN: llvm-dis *-lower.bc -o - | FileCheck %s --check-prefix=OPTIMISED --implicit-check-not=hipspv-deferred
// RUN: not hipcc -O0 --offload-device-only -c %s 2>&1 | FileCheck %s --check-prefix=PLAIN

// WRITTEN: alloca
// WRITTEN: "hipspv-deferred-level"="2"
// OPTIMISED: store i32 45,
// PLAIN: levels.hip:[[#@LINE+6]]:{{.*}}undefined device function
__device__ void never_defined();

__global__ void sum(int *out) {
  int total = 0;
  for (int i = 0; i < 10; i++) total += i;
  if (total != 45) never_defined();
  *out = total;
}

__global__ void walk(const int *next, int *out) {
  int node = 0;
#pragma clang loop vectorize(enable)
  while (next[node] >= 0) node = next[node];
  *out = node;
}
