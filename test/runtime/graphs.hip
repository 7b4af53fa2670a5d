// Graphs by stream capture, and what the runtime says about kernels.
//
// REQUIRES: llvm19
// RUN: hipcc -O1 %s -o %t
// RUN: %cpu %t
// RUN: %pocl %t
// RUN: %intel %t
#include <hip/hip_runtime.h>
#include "Inputs/gate.h"
#include <thread>

// Appends a digit, so that the result spells the order of the launches.
__global__ void append(int *x, int digit) { *x = *x * 10 + digit; }

__global__ void reverse(int *x) {
  __shared__ int copy[256];
  copy[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = copy[blockDim.x - 1 - threadIdx.x];
}

hipStream_t stream, side;
hipEvent_t forked, joined;

void begin(hipStream_t on = stream) { OK(hipStreamBeginCapture(on, hipStreamCaptureModeGlobal)); }

hipGraphExec_t finish() {
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  OK(hipGraphDestroy(graph));
  FAILS(hipErrorInvalidValue, hipGraphDestroy(graph));
  return executable;
}

hipStreamCaptureStatus status(hipStream_t of) {
  hipStreamCaptureStatus status;
  OK(hipStreamIsCapturing(of, &status));
  return status;
}

void fork_side() {
  OK(hipEventRecord(forked, stream));
  OK(hipStreamWaitEvent(side, forked));
}

// Arguments are those of the capture; host memory is read and written by each launch.
void replay() {
  int *x = upload<int>({-1, -1}), in = 0, out[2] = {}, calls = 0, digit = 1;
  begin();
  OK(hipMemsetAsync(x + 1, 0, 4, stream));
  OK(hipMemcpyAsync(x, &in, 4, hipMemcpyHostToDevice, stream));
  LAUNCH(hipSuccess, append<<<1, 1, 0, stream>>>(x, digit++));
  fork_side();
  CHECK(status(side) == hipStreamCaptureStatusActive);
  LAUNCH(hipSuccess, append<<<1, 1, 0, side>>>(x, digit++));
  LAUNCH(hipSuccess, append<<<1, 1, 0, stream>>>(x + 1, 7));
  LAUNCH(hipErrorInvalidConfiguration, append<<<0, 1, 0, stream>>>(x, 9));
  OK(hipEventRecord(joined, side));
  OK(hipStreamWaitEvent(stream, joined));
  OK(hipMemcpyAsync(out, x, 8, hipMemcpyDeviceToHost, stream));
  OK(hipLaunchHostFunc(stream, [](void *calls) { ++*(int *)calls; }, &calls));
  hipGraphExec_t executable = finish();
  CHECK(status(side) == hipStreamCaptureStatusNone && holds(x, {-1, -1}) && calls == 0);
  for (in = 1; in <= 3; in++) {
    hipStream_t on = in == 2 ? nullptr : side;
    OK(hipGraphLaunch(executable, on));
    OK(hipStreamSynchronize(on));
    CHECK(out[0] == in * 100 + 12 && out[1] == 7 && calls == in);
  }
  OK(hipGraphExecDestroy(executable));
  FAILS(hipErrorInvalidValue, hipGraphLaunch(executable, stream));
}

void nesting_and_order() {
  int *x = zeros<int>(1);
  begin();
  append<<<1, 1, 0, stream>>>(x, 1);
  hipGraphExec_t inner = finish();
  begin();
  OK(hipGraphLaunch(inner, stream));
  append<<<1, 1, 0, stream>>>(x, 2);
  hipGraphExec_t outer = finish();
  Gate gate(stream);
  append<<<1, 1, 0, stream>>>(x, 3);
  OK(hipGraphLaunch(outer, stream));
  OK(hipGraphLaunch(outer, side));
  FAILS(hipErrorNotReady, hipStreamQuery(side));
  OK(hipGraphExecDestroy(outer));
  gate.open();
  CHECK(holds(x, {31212}));
}

void allocation() {
  int *scratch, *kept, *other = zeros<int>(1);
  size_t before, after;
  OK(hipMemGetInfo(&before, nullptr));
  begin();
  OK(hipMallocAsync(&scratch, 4, stream));
  OK(hipMallocAsync(&kept, 4, stream));
  OK(hipMemsetD32Async(scratch, 4, 1, stream));
  append<<<1, 1, 0, stream>>>(scratch, 2);
  OK(hipMemcpyAsync(kept, scratch, 4, hipMemcpyDeviceToDevice, stream));
  OK(hipFreeAsync(scratch, stream));
  FAILS(hipErrorInvalidValue, hipFreeAsync(other, stream));
  hipGraphExec_t executable = finish();
  OK(hipGraphLaunch(executable, stream));
  OK(hipFreeAsync(kept, stream));
  OK(hipGraphLaunch(executable, stream));
  OK(hipGraphExecDestroy(executable));
  CHECK(holds(kept, {42}));
  FAILS(hipErrorInvalidValue, hipFree(scratch));
  OK(hipFree(kept));
  OK(hipMemGetInfo(&after, nullptr));
  CHECK(before == after);
}

template <class F> void spoils(hipError_t code, F call) {
  hipGraph_t graph = (hipGraph_t)1;
  begin();
  FAILS(code, call());
  CHECK(status(stream) == hipStreamCaptureStatusInvalidated);
  FAILS(hipErrorStreamCaptureInvalidated, hipEventRecord(forked, stream));
  FAILS(hipErrorStreamCaptureInvalidated, hipStreamEndCapture(stream, &graph));
  CHECK(graph == nullptr && status(stream) == hipStreamCaptureStatusNone);
}

void misuse() {
  hipGraph_t graph;
  int *x = zeros<int>(1);
  FAILS(hipErrorIllegalState, hipStreamEndCapture(stream, &graph));
  FAILS(hipErrorStreamCaptureUnsupported, hipStreamBeginCapture(0, hipStreamCaptureModeGlobal));
  spoils(hipErrorStreamCaptureUnsupported, [] { return hipStreamSynchronize(stream); });
  spoils(hipErrorStreamCaptureUnsupported, [] { return hipDeviceSynchronize(); });
  spoils(hipErrorStreamCaptureImplicit, [&] { return hipMemset(x, 0, 4); });
  spoils(hipErrorCapturedEvent, [] { return fork_side(), hipEventQuery(forked); });
  spoils(hipErrorStreamCaptureUnmatched, [&] { return fork_side(), hipStreamEndCapture(side, &graph); });
  OK(hipEventRecord(joined, side));
  spoils(hipErrorStreamCaptureIsolation, [] { return hipStreamWaitEvent(stream, joined); });
  begin(side);
  spoils(hipErrorStreamCaptureMerge, [] { return hipEventRecord(forked, stream), hipStreamWaitEvent(side, forked); });
  OK(hipStreamEndCapture(side, &graph));

  begin();
  FAILS(hipErrorIllegalState, hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  std::thread([&] { FAILS(hipErrorStreamCaptureWrongThread, hipStreamEndCapture(stream, &graph)); }).join();
  fork_side();
  append<<<1, 1, 0, side>>>(x, 1);
  FAILS(hipErrorStreamCaptureUnjoined, hipStreamEndCapture(stream, &graph));

  begin();
  fork_side();
  OK(hipStreamDestroy(stream));
  CHECK(status(side) == hipStreamCaptureStatusNone && holds(x, {0}));
}

void attributes() {
  hipDeviceProp_t device;
  hipFuncAttributes kernel;
  OK(hipGetDeviceProperties(&device, 0));
  OK(hipFuncGetAttributes(&kernel, reverse));
  CHECK(kernel.sharedSizeBytes >= 1024 && kernel.maxThreadsPerBlock == 1024);
  CHECK(kernel.sharedSizeBytes + kernel.maxDynamicSharedSizeBytes == device.sharedMemPerBlock);
  OK(hipFuncSetAttribute(reverse, hipFuncAttributeMaxDynamicSharedMemorySize, 100));
  OK(hipFuncGetAttributes(&kernel, reverse));
  CHECK(kernel.maxDynamicSharedSizeBytes == 100 && kernel.preferredShmemCarveout == -1);
  FAILS(hipErrorInvalidDeviceFunction, hipFuncGetAttributes(&kernel, attributes));

  int blocks, grid, block;
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, reverse, 256, 0));
  CHECK(blocks == 1);
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, reverse, 256, device.sharedMemPerBlock));
  CHECK(blocks == 0);
  FAILS(hipErrorInvalidValue, hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, reverse, 0, 0));
  OK(hipOccupancyMaxPotentialBlockSize(&grid, &block, reverse, 0, 256));
  CHECK(grid == device.multiProcessorCount && block == 256);
}

void registered_memory() {
  int host[2] = {4, 5}, *mapped;
  OK(hipHostRegister(host, sizeof host, hipHostRegisterMapped));
  OK(hipHostGetDevicePointer(&mapped, host + 1, 0));
  append<<<1, 1>>>(mapped, 6);
  OK(hipHostUnregister(host));
  CHECK(host[1] == 56);
}

int main() {
  stream = new_stream(), side = new_stream();
  OK(hipEventCreate(&forked));
  OK(hipEventCreate(&joined));
  replay();
  nesting_and_order();
  allocation();
  misuse();
  attributes();
  registered_memory();
  return failures;
}
