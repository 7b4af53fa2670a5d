// Device and managed variables, before and after a reset.
//
// RUN: hipcc -O1 %s -o %t
// RUN: %cpu %t
// RUN: %pocl %t
// RUN: %intel %t
// RUN: env HIPSPV_OPTIONS=contract=chipstar hipcc -O1 -DWITHOUT_MANAGED %s -o %t.chipstar
// RUN: %pocl %t.chipstar
// RUN: %intel %t.chipstar
#include <hip/hip_runtime.h>
#include "Inputs/check.h"
#include <stdint.h>

__device__ int table[4] = {1, 2, 3, 4};
__constant__ int scale = 10;
__device__ __attribute__((aligned(1024))) int total;

__global__ void sum() { total += scale * (table[0] + table[1] + table[2] + table[3]); }

int summed() {
  int result = -1;
  LAUNCH(hipSuccess, sum<<<1, 1>>>());
  OK(hipMemcpyFromSymbol(&result, HIP_SYMBOL(total), sizeof result));
  return result;
}

#ifndef WITHOUT_MANAGED
__managed__ int visits = 5;
__global__ void visit(int *more) { visits += *more; }

void managed() {
  int *more, seen;
  OK(hipMallocManaged(&more, sizeof(int)));
  *more = 30;
  visits += 1;
  LAUNCH(hipSuccess, visit<<<1, 1>>>(more));
  OK(hipMemcpyFromSymbol(&seen, visits, sizeof seen));
  CHECK(visits == 36 && seen == 36);
}
#else
void managed() {}
#endif

int main() {
  for (int round = 0; round < 2; round++) {
    int values[] = {30, 40}, *address;
    size_t size;
    CHECK(summed() == 100);
    OK(hipMemcpyToSymbol(table, values, sizeof values, 8));
    OK(hipMemcpyToSymbolAsync(scale, upload<int>({1}), 4, 0, hipMemcpyDeviceToDevice));
    CHECK(summed() == 173);
    OK(hipGetSymbolSize(&size, table));
    OK(hipGetSymbolAddress((void **)&address, table));
    CHECK(size == 16 && holds(address, {1, 2, 30, 40}));
    OK(hipGetSymbolAddress((void **)&address, total));
    CHECK((uintptr_t)address % 1024 == 0);

    FAILS(hipErrorInvalidValue, hipMemcpyToSymbol(table, values, 8, 12));
    FAILS(hipErrorInvalidValue, hipMemcpyFromSymbol(values, table, 8, SIZE_MAX));
    FAILS(hipErrorInvalidSymbol, hipMemcpyToSymbol(values, values, 4));
    FAILS(hipErrorInvalidSymbol, hipGetSymbolSize(&size, "table"));
    FAILS(hipErrorInvalidMemcpyDirection, hipMemcpyToSymbol(table, values, 4, 0, hipMemcpyDeviceToHost));
    managed();
    OK(hipDeviceReset());
  }
  return failures;
}
