// Every kind of memory serves for device, pinned and managed memory, and for pointers kept in them.
//
// RUN: hipcc -O2 %s -o %t
// RUN: %intel HIPSPV_WITHOUT=fine-svm %t | FileCheck %s
// RUN: %intel HIPSPV_WITHOUT=fine-svm,usm %t | FileCheck %s
// RUN: %pocl HIPSPV_WITHOUT=svm,usm %t | FileCheck %s
// RUN: %rusticl %t | FileCheck %s
// RUN: %zink %t | FileCheck %s
// RUN: %level-zero %t | FileCheck %s
// CHECK: 11 22 33 44
// CHECK-NEXT: 111 122 133 144
// REQUIRES: llvm19
#include "../programs/case.h"

__managed__ int variable = 4;

__global__ void add(int **places, int step) { *places[threadIdx.x] += step; }
__global__ void scale(int **places) { places[3] = &variable, *places[threadIdx.x] *= 11; }

int main() {
  int *pinned, *managed, *device = upload<int>({3}), **places, copy;
  CHECK(hipHostMalloc(&pinned, sizeof(int)));
  CHECK(hipMallocManaged(&managed, sizeof(int)));
  CHECK(hipMallocManaged(&places, 4 * sizeof(int *)));
  *pinned = 1, *managed = 2, places[0] = pinned, places[1] = managed, places[2] = device;
  scale<<<1, 4>>>(places);
  for (int round = 0; round < 2; round++) {
    CHECK(hipMemcpy(&copy, device, sizeof copy, hipMemcpyDeviceToHost));
    printf("%d %d %d %d\n", *pinned, *managed, copy, variable);
    add<<<1, 4>>>(places, 100);
  }
}
