// The trace has each kind of span, on the right track and in the right order, and names stay text.
//
// RUN: cucc -std=c++17 %s -o %t && rm -rf "%t é" && mkdir "%t é" && cd "%t é"
// RUN: env HIPSPV_PROFILE=cpu-%%p.json %cpu %t 2>&1 | FileCheck %s && %python %S/Inputs/trace.py cpu-[0-9]*.json
// RUN: env HIPSPV_PROFILE=pocl.json %pocl %t 2>&1 | FileCheck %s && %python %S/Inputs/trace.py pocl.json
// CHECK: hipspv: the trace is in {{.*}} é/{{.*}}.json
// CHECK-NEXT: share total ms launches mean us kernel
// CHECK: {{[0-9]+\.[0-9]% +[0-9.]+ +3 +[0-9.]+}} void {{.*}}fill<7>(float*)
//
// RUN: env HIPSPV_PROFILE=absent/trace.json %cpu %t 2>&1 | grep 'cannot write the trace to .*absent/trace.json'
// RUN: rm * && %cpu %t 2>&1 | count 0 && ls | count 0
#include <nvToolsExt.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#include <nvtx3/nvtx3.hpp>

#include <thread>

template <int value> __global__ void fill(float *values) { values[threadIdx.x] = value; }

struct Solver {
  static constexpr const char *name = "solver";
};
struct Step {
  static constexpr const char *message = "step";
};

int main() {
  float *values, result;
  cudaStream_t stream;
  cudaMalloc(&values, 64 * sizeof *values), cudaStreamCreate(&stream), nvtxNameCudaStreamA(stream, "side \"stream\"");
  nvtxRangeId_t whole = nvtxRangeStartW(L"wide ü");
  nvtxRangePushA("say \"héllo\"\\\n");
  for (int i = 0; i < 3; i++) fill<7><<<1, 64, 0, stream>>>(values);
  cudaMemsetAsync(values, 0, 8, stream), cudaStreamSynchronize(stream);
  nvtxRangePop(), nvtxRangePop(), nvtxMarkA("bad \xff byte");
  std::thread([&] {
    nvtx3::scoped_range_in<Solver> range{nvtx3::registered_string_in<Solver>::get<Step>()};
    cudaMemcpy(&result, values + 63, sizeof result, cudaMemcpyDeviceToHost), nvtxRangeEnd(whole);
  }).join();
  return result != 7;
}
