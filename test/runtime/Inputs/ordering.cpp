#include "gate.h"
#include <stdint.h>
#include <thread>

void callbacks() {
  static hipStream_t stream = new_stream();
  static int *pinned, seen;
  OK(hipHostMalloc(&pinned, 8));
  pinned[0] = pinned[1] = 0;
  Gate gate(stream);
  OK(hipMemsetD32Async(pinned, 1, 1, stream));
  auto callback = [](hipStream_t on, hipError_t status, void *data) {
    CHECK(on == stream && status == hipSuccess);
    FAILS(hipErrorNotSupported, hipDeviceSynchronize());
    seen = pinned[0];
    pinned[0] = *(int *)data;
  };
  int two = 2;
  OK(hipStreamAddCallback(stream, callback, &two, 0));
  OK(hipMemcpyAsync(pinned + 1, pinned, 4, hipMemcpyDefault, stream));
  FAILS(hipErrorInvalidValue, hipStreamAddCallback(stream, callback, &two, 1));
  FAILS(hipErrorInvalidValue, hipLaunchHostFunc(stream, nullptr, nullptr));

  // A stream that is held up holds up no other's functions.
  hipStream_t other = new_stream();
  OK(hipLaunchHostFunc(other, [](void *gate) { CHECK(!seen), ((Gate *)gate)->open(); }, &gate));
  OK(hipStreamSynchronize(hipStreamLegacy));
  CHECK(seen == 1 && pinned[1] == 2);
  OK(hipStreamDestroy(stream));
}

// Neither a small copy from ordinary memory nor one within the device waits for earlier work.
void copies_that_do_not_wait() {
  int *x = zeros<int>(4), *y = zeros<int>(4), host[3] = {1, 2, 3};
  Gate gate(nullptr);
  OK(hipMemcpy2DAsync(x, 8, host, 8, 4, 2, hipMemcpyHostToDevice));
  host[0] = 4;
  OK(hipMemcpyAsync(x + 1, host, 4, hipMemcpyHostToDevice));
  host[0] = host[2] = 0;
  OK(hipMemcpy(y, x, 16, hipMemcpyDeviceToDevice));
  gate.open();
  CHECK(holds(y, {1, 4, 3, 0}));

  // More of them than a stream keeps at once.
  std::vector<int> counted(300);
  int *many = zeros<int>(counted.size());
  for (int i = 0; i < 300; i++) {
    counted[i] = i;
    OK(hipMemcpy(y, x, 4, hipMemcpyDeviceToDevice));
    OK(hipMemcpyAsync(many + i, &i, 4, hipMemcpyHostToDevice));
  }
  CHECK(holds(many, counted));
}

void per_thread() {
  int *x = zeros<int>(1);
  Gate gate(hipStreamPerThread);
  std::thread([&] {
    OK(hipStreamQuery(hipStreamPerThread));
    OK(hipMemsetD32Async(x, 3, 1, hipStreamPerThread));
  }).join();
  FAILS(hipErrorNotReady, hipStreamQuery(hipStreamPerThread));
  FAILS(hipErrorNotReady, hipStreamQuery(0));
  FAILS(hipErrorInvalidHandle, hipStreamDestroy(hipStreamPerThread));
  gate.open();
  CHECK(holds(x, {3}));

  OK(hipDeviceReset());
  Gate after_reset(hipStreamPerThread);
  FAILS(hipErrorNotReady, hipStreamQuery(0));
  after_reset.open();
  OK(hipDeviceSynchronize());
}

uint64_t level(hipMemPool_t pool, hipMemPoolAttr attribute) {
  uint64_t bytes = -1;
  OK(hipMemPoolGetAttribute(pool, attribute, &bytes));
  return bytes;
}

void reuse() {
  hipMemPool_t pool;
  hipStream_t a = new_stream(), b = new_stream();
  int *first, *same, *other, *kept = zeros<int>(1);
  OK(hipDeviceGetDefaultMemPool(&pool, 0));
  Gate gate(a);
  OK(hipMallocAsync(&first, 400, a));
  OK(hipMemsetD32Async(first, 5, 100, a));
  OK(hipMemcpyAsync(kept, first, 4, hipMemcpyDefault, a));
  OK(hipFreeAsync(first, a));
  FAILS(hipErrorInvalidValue, hipFreeAsync(first, a));
  OK(hipMallocAsync(&other, 400, b));
  OK(hipMemsetAsync(other, 0, 400, b));
  OK(hipStreamSynchronize(b));
  OK(hipMallocAsync(&same, 300, a));
  CHECK(other != first && same == first);
  FAILS(hipErrorInvalidValue, hipMemsetAsync(same, 0, 301, a));
  CHECK(level(pool, hipMemPoolAttrUsedMemCurrent) == 700);
  CHECK(level(pool, hipMemPoolAttrReservedMemCurrent) == 800);
  gate.open();
  CHECK(holds(kept, {5}));

  OK(hipFree(other));
  OK(hipFreeAsync(same, b));
  OK(hipFreeAsync(kept, b));
  OK(hipStreamSynchronize(b));
  CHECK(level(pool, hipMemPoolAttrReservedMemCurrent) == 0);
  CHECK(level(pool, hipMemPoolAttrUsedMemHigh) == 700);
  FAILS(hipErrorInvalidValue, hipMemPoolDestroy(pool));
}

void own_pool() {
  hipMemPoolProps properties = {};
  hipMemPool_t pool, current;
  FAILS(hipErrorInvalidValue, hipMemPoolCreate(&pool, &properties));
  properties.allocType = hipMemAllocationTypePinned;
  properties.location.type = hipMemLocationTypeDevice;
  OK(hipMemPoolCreate(&pool, &properties));
  OK(hipDeviceSetMemPool(0, pool));
  uint64_t all = UINT64_MAX;
  OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &all));
  FAILS(hipErrorInvalidValue, hipMemPoolSetAttribute(pool, hipMemPoolAttrUsedMemHigh, &all));
  int *freed, *live;
  OK(hipMallocAsync(&freed, 1000, 0));
  OK(hipMallocFromPoolAsync(&live, 4, pool, 0));
  FAILS(hipErrorOutOfMemory, hipMallocAsync(&properties.win32SecurityAttributes, SIZE_MAX, 0));
  OK(hipFreeAsync(freed, 0));
  OK(hipDeviceSynchronize());
  CHECK(level(pool, hipMemPoolAttrReservedMemCurrent) == 1004);
  OK(hipMemPoolTrimTo(pool, 0));
  CHECK(level(pool, hipMemPoolAttrReservedMemCurrent) == 4);

  OK(hipMemPoolDestroy(pool));
  OK(hipDeviceGetMemPool(&current, 0));
  CHECK(current != pool);
  OK(hipMemsetD32(live, 6, 1));
  CHECK(holds(live, {6}));
  OK(hipFreeAsync(live, 0));
}

int main() {
  callbacks();
  copies_that_do_not_wait();
  per_thread();
  reuse();
  own_pool();
  auto last = [](void *) { usleep(10000), fputs("called before the exit\n", stderr); };
  OK(hipLaunchHostFunc(hipStreamPerThread, last, nullptr));
  return failures;
}
