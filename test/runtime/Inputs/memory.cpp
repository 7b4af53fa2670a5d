#include "check.h"
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <thread>

void errors() {
  OK(hipGetLastError());
  FAILS(hipErrorInvalidDevice, hipSetDevice(-1));
  OK(hipDeviceSynchronize());
  FAILS(hipErrorInvalidDevice, hipPeekAtLastError());
  std::thread([] { OK(hipGetLastError()); }).join();
  FAILS(hipErrorInvalidDevice, hipGetLastError());
  OK(hipGetLastError());
  CHECK(!strcmp(hipGetErrorName(hipErrorAssert), "hipErrorAssert"));
  CHECK(!strcmp(hipGetErrorString(hipSuccess), "no error"));
  CHECK(!strcmp(hipGetErrorName((hipError_t)998), "hipErrorUnknown"));
}

void properties() {
  struct { hipDeviceProp_t p; int guard = 7; } guarded;
  hipDeviceProp_t &p = guarded.p;
  memset(&p, 0xFF, sizeof p);
  OK(hipGetDeviceProperties(&p, 0));
  CHECK(guarded.guard == 7 && p.reserved[sizeof p.reserved / sizeof(int) - 1] == 0);
  CHECK(strlen(p.name) > 0 && !strcmp(p.gcnArchName, "spirv64") && p.totalGlobalMem > 1 << 20);
  CHECK(p.warpSize == 32 && p.maxThreadsPerBlock == 1024 && p.maxThreadsDim[2] == 64);
#define SAME(field, attribute) { \
    int value = -1; \
    OK(hipDeviceGetAttribute(&value, hipDeviceAttribute##attribute, 0)); \
    CHECK(value == (int)p.field); }
  SAME(sharedMemPerBlock, MaxSharedMemoryPerBlock) SAME(totalConstMem, TotalConstantMemory)
  SAME(memPitch, MaxPitch) SAME(textureAlignment, TextureAlignment)
  SAME(texturePitchAlignment, TexturePitchAlignment) SAME(maxGridSize[0], MaxGridDimX)
  SAME(maxGridSize[2], MaxGridDimZ) SAME(multiProcessorCount, MultiprocessorCount)
  SAME(regsPerBlock, MaxRegistersPerBlock) SAME(major, ComputeCapabilityMajor)
  SAME(clockRate, ClockRate) SAME(l2CacheSize, L2CacheSize) SAME(computeMode, ComputeMode)
  SAME(maxTexture1DLinear, MaxTexture1DLinear) SAME(maxTexture2D[1], MaxTexture2DHeight)
  SAME(managedMemory, ManagedMemory) SAME(asyncEngineCount, AsyncEngineCount)
  SAME(cooperativeLaunch, CooperativeLaunch) SAME(pciDomainID, PciDomainID)
  SAME(hostNativeAtomicSupported, HostNativeAtomicSupported) SAME(maxTexture2DLinear[2], MaxPitch)
  SAME(memoryPoolsSupported, MemoryPoolsSupported) SAME(clockInstructionRate, ClockRate)
  CHECK(p.arch.hasDoubles && p.arch.has3dGrid && !p.arch.hasSurfaceFuncs && !p.maxTexture3D[0]);
  int value;
  FAILS(hipErrorInvalidValue, hipDeviceGetAttribute(&value, (hipDeviceAttribute_t)1, 0));
  FAILS(hipErrorInvalidDevice, hipGetDeviceProperties(&p, 99));
  FAILS(hipErrorInvalidValue, hipGetDeviceProperties(nullptr, 0));

  size_t limit;
  OK(hipDeviceSetLimit(hipLimitPrintfFifoSize, 12345));
  OK(hipDeviceGetLimit(&limit, hipLimitPrintfFifoSize));
  CHECK(limit == 12345);
  OK(hipDeviceGetLimit(&limit, hipLimitMallocHeapSize));
  CHECK(limit == 8 << 20);
  FAILS(hipErrorUnsupportedLimit, hipDeviceSetLimit((hipLimit_t)3, 1));
}

void allocations() {
  char *p = (char *)1, *pinned, *mapped, local;
  OK(hipMalloc(&p, 0));
  CHECK(p == nullptr);
  FAILS(hipErrorOutOfMemory, hipMalloc(&p, SIZE_MAX));
  FAILS(hipErrorOutOfMemory, hipMalloc(&p, SIZE_MAX / 4));
  FAILS(hipErrorInvalidValue, hipMalloc(nullptr, 1));
  for (int size = 1; size < 999; size += 99) {
    OK(hipMalloc(&p, size));
    CHECK((uintptr_t)p % 256 == 0);
  }
  size_t before, after, total;
  OK(hipMemGetInfo(&before, &total));
  OK(hipMalloc(&p, 4096));
  OK(hipMemGetInfo(&after, &total));
  CHECK(before - after == 4096);
  FAILS(hipErrorInvalidValue, hipFree(p + 1));
  FAILS(hipErrorInvalidValue, hipFree(&local));
  FAILS(hipErrorInvalidValue, hipHostFree(p));
  FAILS(hipErrorInvalidValue, hipHostGetDevicePointer(&mapped, p, 0));
  OK(hipFree(p));
  FAILS(hipErrorInvalidValue, hipFree(p));
  OK(hipFree(nullptr));

  FAILS(hipErrorInvalidValue, hipHostMalloc(&pinned, 8, 0x100));
  OK(hipHostMalloc(&pinned, 8, hipHostMallocMapped));
  OK(hipHostGetDevicePointer(&mapped, pinned + 2, 0));
  OK(hipMemset(mapped, 'x', 6));
  CHECK(pinned[2] == 'x' && pinned[7] == 'x');
  OK(hipHostFree(pinned));
  FAILS(hipErrorInvalidValue, hipMallocManaged(&p, 8, 0));
}

void copies() {
  int *a = upload<int>({1, 2, 3, 4}), *b = zeros<int>(4), host[8] = {};
  OK(hipMemcpy(b + 1, a, 12, hipMemcpyDeviceToDevice));
  CHECK(holds(b, {0, 1, 2, 3}));
  OK(hipMemcpy(b, b + 2, 8, hipMemcpyDefault));
  CHECK(holds(b, {2, 3, 2, 3}));
  OK(hipMemcpy(b, b, 16, hipMemcpyDeviceToDevice));
  OK(hipMemcpy(nullptr, nullptr, 0, hipMemcpyHostToDevice));
  FAILS(hipErrorInvalidValue, hipMemcpy(b, b + 1, 8, hipMemcpyDeviceToDevice));
  FAILS(hipErrorInvalidValue, hipMemcpy(a, host, 17, hipMemcpyHostToDevice));
  FAILS(hipErrorInvalidValue, hipMemcpy(host, a + 4, 4, hipMemcpyDeviceToHost));
  FAILS(hipErrorInvalidValue, hipMemcpy(host, a, SIZE_MAX, hipMemcpyDeviceToHost));
  FAILS(hipErrorInvalidValue, hipMemcpy(host, a, 4, hipMemcpyHostToDevice));
  FAILS(hipErrorInvalidValue, hipMemcpy(a, nullptr, 4, hipMemcpyHostToDevice));
  FAILS(hipErrorInvalidMemcpyDirection, hipMemcpy(a, host, 4, (hipMemcpyKind)7));
  CHECK(holds(a, {1, 2, 3, 4}));

  // Ordinary host memory is free for reuse, or filled, when an asynchronous copy returns.
  host[0] = 9;
  OK(hipMemcpyAsync(a, host, 4, hipMemcpyHostToDevice));
  host[0] = 0;
  OK(hipMemcpyAsync(host + 4, a, 16, hipMemcpyDeviceToHost));
  CHECK(host[4] == 9 && host[7] == 4);
  OK(hipMemcpy(host, host + 4, 16, hipMemcpyHostToHost));
  CHECK(host[0] == 9);

  OK(hipMemsetD32(a, 0x01020304, 4));
  OK(hipMemsetD16(a + 1, 0x0506, 2));
  OK(hipMemset((char *)a + 9, 0x1FF, 3));
  CHECK(holds(a, {0x01020304, 0x05060506, (int)0xFFFFFF04, 0x01020304}));
  FAILS(hipErrorInvalidValue, hipMemsetD32((char *)a + 1, 0, 1));
  FAILS(hipErrorInvalidValue, hipMemset(a, 0, 17));
  FAILS(hipErrorInvalidValue, hipMemset(host, 0, 4));
}

void pitched() {
  char *p, text[] = "abcdefghi", back[13] = "............";
  size_t pitch;
  OK(hipMallocPitch(&p, &pitch, 3, 3));
  OK(hipMemcpy2D(p, pitch, text, 3, 3, 3, hipMemcpyHostToDevice));
  OK(hipMemset2D(p + pitch + 1, pitch, '-', 2, 2));
  OK(hipMemcpy2D(back, 4, p, pitch, 3, 3, hipMemcpyDeviceToHost));
  CHECK(!strcmp(back, "abc.d--.g--."));
  FAILS(hipErrorInvalidPitchValue, hipMemcpy2D(p, pitch, text, 2, 3, 3, hipMemcpyHostToDevice));
  FAILS(hipErrorInvalidValue, hipMemset2D(p, pitch, 0, 3, 4));
  FAILS(hipErrorInvalidValue, hipMemset2D(p, pitch, 0, 3, SIZE_MAX));
}

// Memory is valid on every device, and a reset frees only its own device's.
void devices(int wanted) {
  int count, current;
  OK(hipGetDeviceCount(&count));
  CHECK(count == wanted);
  FAILS(hipErrorInvalidDevice, hipSetDevice(count));
  int *first = upload<int>({5});
  OK(hipSetDevice(count - 1));
  OK(hipGetDevice(&current));
  CHECK(current == count - 1);
  int *last = zeros<int>(1);
  OK(hipMemcpy(last, first, 4, hipMemcpyDeviceToDevice));
  CHECK(holds(last, {5}));
  OK(hipDeviceReset());
  FAILS(hipErrorInvalidValue, hipFree(last));
  FAILS(count == 1 ? hipErrorInvalidValue : hipSuccess, hipFree(first));
}

int main(int, char **argv) {
  errors();
  properties();
  allocations();
  copies();
  pitched();
  devices(atoi(argv[1]));
  return failures;
}
