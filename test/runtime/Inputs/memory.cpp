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
  CHECK(p.arch.hasDoubles && p.arch.has3dGrid && p.arch.hasSurfaceFuncs && p.maxTexture3D[0] == 16384);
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
  OK(hipDeviceSetLimit(hipLimitStackSize, 10000));
  OK(hipDeviceGetLimit(&limit, hipLimitStackSize));
  CHECK(limit == 10000);
  OK(hipRuntimeGetVersion(&value));
  CHECK(value == HIP_VERSION);
  char name[4];
  OK(hipDeviceGetName(name, sizeof name, 0));
  CHECK(strlen(name) == 3 && !strncmp(name, p.name, 3));
  FAILS(hipErrorUnsupportedLimit, hipDeviceSetLimit((hipLimit_t)7, 1));
}

// Each round leaves its bytes in the heap for the next to find.
void new_memory() {
  for (size_t size : {4, 4000, 400000, 30 << 20, 33 << 20})
    for (int round = 0; round < 6; round++) {
      char *p;
      OK(round % 3 == 0   ? hipMalloc(&p, size)
         : round % 3 == 1 ? hipMallocManaged(&p, size)
                          : hipMallocAsync(&p, size, nullptr));
      CHECK(holds(p, std::vector<char>(size)));
      OK(hipMemset(p, 0x55, size));
      OK(hipFree(p));
      OK(hipDeviceSynchronize());
    }
}

// Filling each block's padding leaves its neighbours, and the heap's own records, whole.
void padding() {
  char *blocks[64];
  for (char *&block : blocks) OK(hipMallocManaged(&block, 520));
  for (int i = 0; i < 64; i++) memset(blocks[i], i, 1024);
  for (int i = 0; i < 64; i++) {
    CHECK(holds(blocks[i], std::vector<char>(520, i)));
    OK(hipFree(blocks[i]));
  }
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

// A 2x2x2 box moves between the host, pitched memory and an array.
void volumes() {
  char text[] = "abcdefghijklmnopqrstuvwxyz!", back[28] = {};
  const hipExtent cube = make_hipExtent(3, 3, 3), box = make_hipExtent(2, 2, 2);
  hipPitchedPtr device;
  OK(hipMalloc3D(&device, cube));
  CHECK(device.pitch >= 3 && device.xsize == 3 && device.ysize == 3);
  OK(hipMemset3D(device, '.', cube));
  OK(hipMemset3DAsync(device, '-', make_hipExtent(1, 1, 2)));
  FAILS(hipErrorInvalidValue, hipMemset3D(device, 0, make_hipExtent(3, 3, 4)));
  FAILS(hipErrorInvalidValue, hipMemset3D(device, 0, make_hipExtent(3, 4, 2)));

  hipArray_t array;
  hipChannelFormatDesc format = hipCreateChannelDesc(16, 0, 0, 0, hipChannelFormatKindSigned), told;
  hipExtent extent;
  OK(hipMalloc3DArray(&array, &format, make_hipExtent(2, 2, 2)));
  OK(hipArrayGetInfo(&told, &extent, nullptr, array));
  CHECK(!memcmp(&told, &format, sizeof told) && extent.depth == 2);
  FAILS(hipErrorInvalidValue, hipMalloc3DArray(&array, &format, box, hipArrayCubemap));

  hipMemcpy3DParms in = {}, across = {}, out = {};
  in.srcPtr = make_hipPitchedPtr(text, 3, 3, 3), in.srcPos = make_hipPos(1, 0, 1);
  in.dstArray = across.srcArray = array, in.dstPos = across.srcPos = make_hipPos(1, 0, 0);
  in.extent = across.extent = make_hipExtent(1, 2, 2), in.kind = hipMemcpyHostToDevice;
  across.dstPtr = out.srcPtr = device, across.dstPos = make_hipPos(1, 1, 1);
  out.dstPtr = make_hipPitchedPtr(back, 3, 3, 3), out.extent = cube;
  across.kind = out.kind = hipMemcpyDefault;
  OK(hipMemcpy3D(&in));
  OK(hipMemcpy3DAsync(&across));
  OK(hipMemcpy3D(&out));
  CHECK(!strcmp(back, "-........" "-...kl.no" "....tu.wx"));

  // The driver-style records count bytes, in an array too.
  char bytes[7] = "......";
  HIP_MEMCPY3D deep = {};
  deep.srcMemoryType = hipMemoryTypeArray, deep.srcArray = array, deep.srcXInBytes = 3;
  deep.dstMemoryType = hipMemoryTypeHost, deep.dstHost = bytes;
  deep.WidthInBytes = 1, deep.Height = deep.Depth = 2;
  OK(hipDrvMemcpy3D(&deep));
  hip_Memcpy2D flat = {};
  flat.srcMemoryType = hipMemoryTypeDevice, flat.srcDevice = device.ptr, flat.srcPitch = device.pitch;
  flat.dstMemoryType = hipMemoryTypeHost, flat.dstHost = bytes + 4;
  flat.srcXInBytes = flat.WidthInBytes = 1, flat.srcY = 4, flat.Height = 2;
  OK(hipMemcpyParam2D(&flat));
  CHECK(!strcmp(bytes, "louxkn"));
  OK(hipMemcpyHtoA(array, 1, "AB", 2));
  OK(hipMemcpyAtoH(bytes, array, 2, 2));
  CHECK(!strcmp(bytes, "Bluxkn"));
  flat.srcMemoryType = hipMemoryTypeUnregistered;
  FAILS(hipErrorInvalidValue, hipMemcpyParam2D(&flat));

  across.dstPos.z = 2;
  FAILS(hipErrorInvalidValue, hipMemcpy3D(&across));
  across.dstPos.z = SIZE_MAX;
  FAILS(hipErrorInvalidValue, hipMemcpy3D(&across));
  in.dstPos.x = 2;
  FAILS(hipErrorInvalidValue, hipMemcpy3D(&in));
  out.srcArray = array;
  FAILS(hipErrorInvalidValue, hipMemcpy3D(&out));
  FAILS(hipErrorInvalidValue, hipMemcpy3D(nullptr));
}

hipMemoryType type_of(void *pointer) {
  hipPointerAttribute_t attributes;
  OK(hipPointerGetAttributes(&attributes, pointer));
  bool on_host = attributes.type == hipMemoryTypeHost || attributes.type == hipMemoryTypeManaged;
  CHECK(attributes.hostPointer == (on_host ? pointer : nullptr));
  CHECK(attributes.devicePointer == (attributes.type ? pointer : nullptr));
  return attributes.type;
}

void pointers() {
  char *device, *pinned, *managed, own[16];
  OK(hipMalloc(&device, 10));
  OK(hipHostMalloc(&pinned, 10, hipHostMallocPortable));
  OK(hipMallocManaged(&managed, 10));
  CHECK(type_of(device + 9) == hipMemoryTypeDevice && type_of(pinned) == hipMemoryTypeHost);
  CHECK(type_of(managed) == hipMemoryTypeManaged && type_of(own) == hipMemoryTypeUnregistered);
  void *base;
  size_t size;
  unsigned flags;
  OK(hipMemGetAddressRange(&base, &size, device + 3));
  CHECK(base == device && size == 10);
  FAILS(hipErrorNotFound, hipMemGetAddressRange(&base, &size, own));
  OK(hipPointerGetAttribute(&base, HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR, pinned + 1));
  OK(hipHostGetFlags(&flags, pinned));
  CHECK(base == pinned && flags == hipHostMallocPortable);
  OK(hipPointerGetAttribute(&base, HIP_POINTER_ATTRIBUTE_CONTEXT, device));
  CHECK(base && base != pinned);

  OK(hipHostRegister(own, 8, hipHostRegisterDefault));
  CHECK(type_of(own + 7) == hipMemoryTypeHost && type_of(own + 8) == hipMemoryTypeUnregistered);
  FAILS(hipErrorHostMemoryAlreadyRegistered, hipHostRegister(own + 4, 8, 0));
  FAILS(hipErrorInvalidValue, hipHostRegister(device, 1, 0));
  FAILS(hipErrorInvalidValue, hipHostFree(own));
  FAILS(hipErrorHostMemoryNotRegistered, hipHostUnregister(own + 1));
  FAILS(hipErrorHostMemoryNotRegistered, hipHostUnregister(pinned));
  OK(hipHostUnregister(own));
  CHECK(type_of(own) == hipMemoryTypeUnregistered);

  OK(hipMemPrefetchAsync(managed, 10, hipCpuDeviceId));
  FAILS(hipErrorInvalidValue, hipMemPrefetchAsync(managed, 11, 0));
  OK(hipStreamAttachMemAsync(hipStreamPerThread, managed));
  FAILS(hipErrorInvalidValue, hipStreamAttachMemAsync(hipStreamPerThread, managed, 9));
  FAILS(hipErrorInvalidDevice, hipMemAdvise(managed, 10, hipMemAdviseSetAccessedBy, 99));
  FAILS(hipErrorInvalidValue, hipMemAdvise(device, 10, hipMemAdviseSetReadMostly, 0));
}

void peers(int peer) {
  int can, *here = upload<int>({8}), *there = zeros<int>(1);
  OK(hipDeviceCanAccessPeer(&can, 0, peer));
  CHECK(can == (peer != 0));
  FAILS(can ? hipSuccess : hipErrorInvalidDevice, hipDeviceEnablePeerAccess(peer, 0));
  OK(hipMemcpyPeer(there, peer, here, 0, 4));
  CHECK(holds(there, {8}));
  FAILS(hipErrorInvalidDevice, hipMemcpyPeer(there, peer + 1, here, 0, 4));
  if (!can) return;
  FAILS(hipErrorPeerAccessAlreadyEnabled, hipDeviceEnablePeerAccess(peer, 0));
  OK(hipDeviceDisablePeerAccess(peer));
  FAILS(hipErrorPeerAccessNotEnabled, hipDeviceDisablePeerAccess(peer));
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
  new_memory();
  padding();
  allocations();
  copies();
  pitched();
  volumes();
  pointers();
  peers(atoi(argv[1]) - 1);
  devices(atoi(argv[1]));
  return failures;
}
