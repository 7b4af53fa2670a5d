// REQUIRES: llvm19
// RUN: rm -rf %t && mkdir %t && cd %t && export HIPSPV_CACHE="%t/some cache"
// RUN: entries() { find "$HIPSPV_CACHE/programs-1" -type f "$@" | wc -l; }
// RUN: prints() { local expected=$1; shift; test "$(%intel "$@" 2>&1)" = "$expected"; }
// RUN: hipcc -O2 %s -DFACTOR=1 -o once && hipcc -O2 %s -DFACTOR=2 -o twice
//
// Two processes fill the cache at once, with the kernel and the one that sets the variable. The next
// process uses the entries: it dates them, but writes none.
// RUN: prints 2016 ./once & prints 2016 ./once && wait $!
// RUN: test $(entries) = 2
// RUN: entry=$(find "$HIPSPV_CACHE/programs-1" -type f | head -1) && ln "$entry" original
// RUN: touch -d 2001-01-01 "$HIPSPV_CACHE"/programs-1/*
// RUN: prints 2016 ./once
// RUN: test "$entry" -ef original && test $(entries -newermt 2002-01-01) = 2
//
// A damaged entry is replaced.
// RUN: truncate -s -100 original
// RUN: prints 2016 ./once
// RUN: test ! "$entry" -ef original && test $(entries) = 2
//
// A kernel that differs has an entry of its own, and so has each under another setting of the driver.
// RUN: prints 4032 ./twice
// RUN: prints 2016 CL_CONFIG_CPU_FORCE_PRIVATE_MEM_SIZE=1MB ./once
// RUN: test $(entries) = 5
//
// Where the cache lies, and doing without it.
// RUN: prints 2016 HIPSPV_CACHE=off XDG_CACHE_HOME=%t/xdg ./once && test ! -e off && test ! -e xdg
// RUN: prints 2016 HIPSPV_CACHE= XDG_CACHE_HOME=%t/xdg ./once && test -d xdg/hipspv/programs-1
// RUN: prints 2016 HIPSPV_CACHE=%t/once/below-a-file ./once
#include <hip/hip_runtime.h>

// Needs what a driver's binary could lose: a sub-group size, local memory and an initial value.
__device__ int factor = FACTOR;

__global__ void add_up(int *total) {
  __shared__ int sums[2];
  int sum = threadIdx.x * factor;
  for (int step = 16; step; step /= 2) sum += __shfl_xor_sync(~0u, sum, step);
  if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x == 0) *total = sums[0] + sums[1];
}

int main() {
  int *total;
  if (hipMallocManaged(&total, sizeof *total)) return 1;
  add_up<<<1, 64>>>(total);
  if (hipGetLastError() || hipDeviceSynchronize()) return 1;
  printf("%d\n", *total);
}
