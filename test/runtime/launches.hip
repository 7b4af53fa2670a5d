// Launches, streams, events and host threads.
//
// RUN: hipcc -O1 %s -o %t
// RUN: %cpu %t
// RUN: %pocl %t
// RUN: %intel %t
// RUN: env HIPSPV_OPTIONS=contract=chipstar hipcc -O1 -fno-hip-new-launch-api %s -o %t.old
// RUN: %pocl %t.old
// RUN: %intel %t.old
#include <hip/hip_runtime.h>
#include "Inputs/check.h"
#include <chrono>
#include <stdint.h>
#include <thread>

struct Empty {};
struct Padded { char a; double b; short c; };
struct __attribute__((packed)) Packed { char a; int b; };

__global__ void mixed(long *out, Empty, char c, Padded padded, short s, Packed packed, float4 v) {
  out[0] = c, out[1] = padded.a + padded.b + padded.c, out[2] = s;
  out[3] = packed.a + packed.b, out[4] = v.x + v.w;
}
__global__ void address(uintptr_t *out, const char *any) { *out = (uintptr_t)any; }
__global__ void step(unsigned *x, unsigned digit) { *x = *x * 10 + digit; }
__global__ void wait_for(volatile int *gate) { while (!*gate) {} }
__global__ void last_thread(unsigned *out) {
  if (blockIdx.x + 1 == gridDim.x && blockIdx.y + 1 == gridDim.y && blockIdx.z + 1 == gridDim.z &&
      threadIdx.x + 1 == blockDim.x && threadIdx.y + 1 == blockDim.y && threadIdx.z + 1 == blockDim.z)
    *out = blockIdx.x * 100000 + blockIdx.y * 10000 + blockIdx.z * 1000 + threadIdx.x * 100 +
           threadIdx.y * 10 + threadIdx.z;
}

void arguments() {
  long *out = zeros<long>(5);
  LAUNCH(hipSuccess, mixed<<<1, 1>>>(out, {}, -3, {1, 20, 300}, -4, {5, 60000}, make_float4(7, 0, 0, 80)));
  CHECK(holds(out, {-3, 321, -4, 60005, 87}));

  uintptr_t *seen = zeros<uintptr_t>(1);
  char *buffer = zeros<char>(256), local;
  for (char *any : {(char *)nullptr, buffer + 256, buffer - 4096, (char *)17, &local, (char *)-1}) {
    LAUNCH(hipSuccess, address<<<1, 1>>>(seen, any));
    CHECK(holds(seen, {(uintptr_t)any}));
  }

  // A new allocation is likely to have the address of the one before it.
  for (unsigned digit : {1, 2, 3}) {
    unsigned *fresh = zeros<unsigned>(1);
    LAUNCH(hipSuccess, step<<<1, 1>>>(fresh, digit));
    CHECK(holds(fresh, {digit}));
    OK(hipFree(fresh));
  }

  unsigned *x = zeros<unsigned>(1), digit = 3;
  LAUNCH(hipSuccess, step<<<1, 1>>>(x, (step<<<1, 1>>>(x, 1), 2)));
  void *pointers[] = {&x, &digit};
  OK(hipLaunchKernel(step, 1, 1, pointers));
  CHECK(holds(x, {123}));
  FAILS(hipErrorInvalidDeviceFunction, hipLaunchKernel(arguments, 1, 1, pointers));
  FAILS(hipErrorInvalidValue, hipLaunchKernel(step, 1, 1, nullptr));
  FAILS(hipErrorMissingConfiguration, hipLaunchByPtr((void *)step));
  OK(hipFuncSetAttribute(step, hipFuncAttributeMaxDynamicSharedMemorySize, 4096));
  FAILS(hipErrorInvalidValue, hipFuncSetAttribute(step, hipFuncAttributeMaxDynamicSharedMemorySize, 1 << 30));
  OK(hipFuncSetCacheConfig(step, hipFuncCachePreferL1));
}

void shapes() {
  unsigned *out = zeros<unsigned>(1);
  LAUNCH(hipSuccess, last_thread<<<dim3(2, 3, 4), dim3(5, 6, 7)>>>(out));
  for (dim3 grid : {dim3(0), dim3(1, 65536), dim3(1, 1, 65536), dim3(1u << 31)})
    LAUNCH(hipErrorInvalidConfiguration, last_thread<<<grid, 1>>>(out));
  for (dim3 block : {dim3(1, 0), dim3(1025), dim3(33, 32), dim3(1, 1, 65), dim3(~0u, ~0u, ~0u)})
    LAUNCH(hipErrorInvalidConfiguration, last_thread<<<1, block>>>(out));
  LAUNCH(hipErrorInvalidValue, last_thread<<<1, 1, 1ul << 40>>>(out));
  LAUNCH(hipErrorInvalidHandle, last_thread<<<1, 1, 0, (hipStream_t)8>>>(out));
  CHECK(holds(out, {123456}));
}

// Work queued behind a closed gate must not run, however long the host waits.
struct Gate {
  int *flag;
  explicit Gate(hipStream_t stream) {
    OK(hipHostMalloc(&flag, sizeof(int)));
    *flag = 0;
    LAUNCH(hipSuccess, wait_for<<<1, 1, 0, stream>>>(flag));
  }
  void open_later() {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    *(volatile int *)flag = 1;
  }
};

void streams() {
  hipStream_t a, b, independent;
  hipEvent_t start, stop, untimed;
  unsigned *x = zeros<unsigned>(1), flags;
  float milliseconds;
  OK(hipStreamCreate(&a));
  OK(hipStreamCreateWithPriority(&b, hipStreamDefault, -1));
  OK(hipStreamCreateWithFlags(&independent, hipStreamNonBlocking));
  OK(hipStreamGetFlags(independent, &flags));
  CHECK(flags == hipStreamNonBlocking);
  FAILS(hipErrorInvalidValue, hipStreamCreateWithFlags(&a, 2));
  OK(hipEventCreate(&start));
  OK(hipEventCreate(&stop));
  OK(hipEventCreateWithFlags(&untimed, hipEventDisableTiming));
  OK(hipEventSynchronize(stop));
  OK(hipStreamWaitEvent(a, stop));
  FAILS(hipErrorInvalidHandle, hipEventElapsedTime(&milliseconds, start, stop));

  auto began = std::chrono::steady_clock::now();
  OK(hipEventRecord(start, a));
  OK(hipEventSynchronize(start));
  Gate gate(a);
  step<<<1, 1, 0, a>>>(x, 1);
  step<<<1, 1>>>(x, 2);
  step<<<1, 1, 0, b>>>(x, 3);
  OK(hipEventRecord(stop, b));
  OK(hipStreamQuery(independent));
  OK(hipStreamWaitEvent(independent, stop));
  step<<<1, 1, 0, independent>>>(x, 4);
  for (hipStream_t stream : {a, b, independent, (hipStream_t)0})
    FAILS(hipErrorNotReady, hipStreamQuery(stream));
  FAILS(hipErrorNotReady, hipEventQuery(stop));
  FAILS(hipErrorNotReady, hipEventElapsedTime(&milliseconds, start, stop));
  OK(hipGetLastError());
  gate.open_later();
  while (hipStreamQuery(independent) == hipErrorNotReady) std::this_thread::yield();
  CHECK(holds(x, {1234}));
  OK(hipEventElapsedTime(&milliseconds, start, stop));
  std::chrono::duration<float, std::milli> whole = std::chrono::steady_clock::now() - began;
  CHECK(milliseconds >= 49 && milliseconds <= whole.count() + 1);
  OK(hipEventRecord(untimed));
  FAILS(hipErrorInvalidHandle, hipEventElapsedTime(&milliseconds, start, untimed));

  // Copies to pinned memory do not hold up the host, and the null stream waits for them.
  unsigned *pinned;
  OK(hipHostMalloc(&pinned, 4));
  *pinned = 0;
  Gate second(b);
  OK(hipMemcpyAsync(pinned, x, 4, hipMemcpyDeviceToHost, b));
  OK(hipMemsetAsync(x, 0, 4, b));
  CHECK(*pinned == 0);
  std::thread opener([&] { second.open_later(); });
  OK(hipStreamSynchronize(0));
  CHECK(*pinned == 1234 && holds(x, {0}));
  opener.join();

  // A small copy on the idle null stream still waits for a blocking stream.
  Gate third(b);
  step<<<1, 1, 0, b>>>(x, 5);
  opener = std::thread([&] { third.open_later(); });
  unsigned zero = 0;
  OK(hipMemcpy(x, &zero, 4, hipMemcpyHostToDevice));
  opener.join();
  CHECK(holds(x, {0}));

  // A stream's first timed event does not let later work overtake what is queued.
  hipStream_t fresh;
  OK(hipStreamCreateWithFlags(&fresh, hipStreamNonBlocking));
  unsigned *y = zeros<unsigned>(1);
  OK(hipDeviceSynchronize());
  Gate fourth(fresh);
  step<<<1, 1, 0, fresh>>>(y, 1);
  OK(hipEventRecord(start, fresh));
  step<<<1, 1, 0, fresh>>>(y, 2);
  FAILS(hipErrorNotReady, hipEventQuery(start));
  fourth.open_later();
  OK(hipStreamSynchronize(fresh));
  CHECK(holds(y, {12}));
  OK(hipStreamDestroy(fresh));

  step<<<1, 1, 0, a>>>(x, 7);
  OK(hipStreamDestroy(a));
  CHECK(holds(x, {7}));
  FAILS(hipErrorInvalidHandle, hipStreamDestroy(a));
  FAILS(hipErrorInvalidHandle, hipStreamDestroy(0));
  FAILS(hipErrorInvalidHandle, hipStreamSynchronize((hipStream_t)start));
  OK(hipEventDestroy(start));
  FAILS(hipErrorInvalidHandle, hipEventRecord(start));
}

int main() {
  arguments();
  shapes();
  streams();
  return failures;
}
