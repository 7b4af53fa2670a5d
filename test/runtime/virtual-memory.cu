// Memory that the program has mapped can be set, although no driver allocated it.
//
// RUN: cucc %s -lcuda -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// CHECK: status 0, wrong 0
#include <algorithm>
#include <cstdio>
#include <cuda.h>
#include <vector>

int main() {
  int status = cudaFree(nullptr), wrong = 0;
  CUmemAllocationProp properties = {};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED, properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  CUmemGenericAllocationHandle memory;
  CUdeviceptr start;
  size_t size;
  status |= cuMemGetAllocationGranularity(&size, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
  status |= cuMemAddressReserve(&start, size, 0, 0, 0);
  status |= cuMemCreate(&memory, size, &properties, 0);
  status |= cuMemMap(start, size, 0, memory, 0);
  status |= cuMemSetAccess(start, size, &access, 1);

  std::vector<unsigned> wanted(size / 4, 0xabababab), found(size / 4);
  status |= cudaMemsetAsync((void *)start, 0xab, size);
  for (size_t count : {1000, 33, 2, 1}) {
    status |= cuMemsetD32(start + 4 * count, 0x01020300 + count, count);
    std::fill_n(wanted.begin() + count, count, 0x01020300 + count);
  }
  status |= cudaMemcpy(found.data(), (void *)start, size, cudaMemcpyDeviceToHost);
  for (size_t i = 0; i < found.size(); i++) wrong += found[i] != wanted[i];
  std::printf("status %d, wrong %d\n", status, wrong);
}
