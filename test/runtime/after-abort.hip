// No work that is ordered after a failed assertion runs, although all of it is queued in time.
//
// REQUIRES: llvm19 || full
// RUN: env HIPSPV_OPTIONS=contract=chipstar hipcc -O1 -DOTHER_MODULE -c %s -o %t.o
// RUN: hipcc -O1 %s %t.o -o %t
// RUN: %cpu %t
// RUN: %pocl %t
// RUN: %intel %t
#include <hip/hip_runtime.h>
#include <assert.h>

#ifdef OTHER_MODULE

__global__ void other_set(int *cell) { *cell = 1; }
__global__ void other_insist(int value) { assert(value); }

#else

#include "Inputs/gate.h"
#include <algorithm>

__global__ void other_set(int *cell);
__global__ void other_insist(int value);
__global__ void set(int *cell) { *cell = 1; }
__global__ void insist(int value) { assert(value); }
__global__ void count(int *cell, int expected) { assert((*cell)++ == expected); }

constexpr int CELLS = 11;
// A reset frees what the runtime allocated, so these are the program's own.
alignas(256) int cells[CELLS];

void queue_work_behind(void (*assertion)(int), bool holds) {
  std::fill_n(cells, CELLS, 0);
  OK(hipHostRegister(cells, sizeof cells, hipHostRegisterMapped));
  int *one = upload<int>({1}), *pinned, status = -1;
  OK(hipHostMalloc(&pinned, sizeof(int)));
  *pinned = 0;
  hipStream_t stream = new_stream(), follower = new_stream(hipStreamNonBlocking);
  hipEvent_t event;
  OK(hipEventCreate(&event));
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  set<<<1, 1, 0, stream>>>(cells + 0);
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiateWithFlags(&executable, graph, 0));

  // While the gate is shut, a call that waited for the assertion would hang.
  Gate gate(stream);
  LAUNCH(hipSuccess, assertion<<<1, 1, 0, stream>>>(holds));
  OK(hipGraphLaunch(executable, stream));
  LAUNCH(hipSuccess, set<<<1, 1, 0, stream>>>(cells + 1));
  LAUNCH(hipSuccess, other_set<<<1, 1, 0, stream>>>(cells + 2));
  OK(hipMemcpyAsync(cells + 3, one, sizeof(int), hipMemcpyDeviceToHost, stream));
  int on_stack = 1;
  OK(hipMemcpyAsync(cells + 4, &on_stack, sizeof(int), hipMemcpyDefault, stream));
  OK(hipMemsetD32Async(pinned, 1, 1, stream));
  OK(hipMemsetD32Async(cells + 10, 1, 1, stream));
  OK(hipLaunchHostFunc(stream, [](void *) { cells[5] = 1; }, nullptr));
  auto note = [](hipStream_t, hipError_t error, void *status) { *(int *)status = error; };
  OK(hipStreamAddCallback(stream, note, &status, 0));
  OK(hipEventRecord(event, stream));
  OK(hipStreamWaitEvent(follower, event, 0));
  LAUNCH(hipSuccess, set<<<1, 1, 0, follower>>>(cells + 6));
  LAUNCH(hipSuccess, set<<<1, 1>>>(cells + 7));
  LAUNCH(hipSuccess, set<<<1, 1, 0, new_stream()>>>(cells + 8));
  FAILS(hipErrorNotReady, hipEventQuery(event));
  gate.open();

  hipError_t outcome = holds ? hipSuccess : hipErrorAssert;
  FAILS(outcome, hipEventSynchronize(event));
  FAILS(outcome, hipDeviceSynchronize());
  CHECK(status == outcome);
  cells[9] = *pinned;
  for (int i = 0; i < CELLS; i++) CHECK(cells[i] == holds);
  OK(hipDeviceReset());
}

int main() {
  for (auto assertion : {insist, other_insist})
    for (bool holds : {false, true}) queue_work_behind(assertion, holds);

  // Launches that each wait for the one before keep their order and their arguments.
  int *cell = zeros<int>(1);
  for (int i = 0; i < 300; i++) count<<<1, 1>>>(cell, i);
  CHECK(holds(cell, {300}));
  return failures;
}

#endif
