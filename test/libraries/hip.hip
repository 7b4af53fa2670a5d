// A HIP source gets Thrust, hipCUB and rocPRIM, and none of nvcc's macros.
//
// REQUIRES: llvm19
// RUN: hipcc -std=c++17 -DNDEBUG %s -o %t 2>&1 | count 0
// RUN: %cpu %t
// RUN: %pocl %t
#include "../runtime/Inputs/check.h"
#include <hipcub/block/block_scan.hpp>
#include <numeric>
#include <rocprim/device/device_scan.hpp>
#include <thrust/count.h>
#include <thrust/system/hip/execution_policy.h>

#if defined(__CUDACC__) || defined(__NVCC__) || defined(__CUDA_ARCH__)
#error "a macro of CCCL's wrappers is left"
#endif

namespace cub = hipcub;

__global__ void ranks(int *out) {
  typedef cub::BlockScan<int, 96> Scan;
  __shared__ Scan::TempStorage storage;
  Scan(storage).InclusiveSum(1, out[threadIdx.x]);
}

int main() {
  constexpr int count = 100000;
  std::vector<int> wanted(count);
  std::iota(wanted.begin(), wanted.end(), 1);
  int *ones = upload(std::vector<int>(count, 1)), *out = zeros<int>(count);
  ranks<<<1, 96>>>(out);
  CHECK(holds(out, std::vector<int>(&wanted[0], &wanted[96])));

  size_t bytes;
  OK(rocprim::inclusive_scan(nullptr, bytes, ones, out, count));
  OK(rocprim::inclusive_scan(zeros<char>(bytes), bytes, ones, out, count));
  CHECK(holds(out, wanted));

  hipStream_t stream;
  OK(hipStreamCreate(&stream));
  auto is_round = [] __device__(int x) { return x % 1000 == 0; };
  CHECK(thrust::count_if(thrust::hip::par.on(stream), out, out + count, is_round) == 100);
  return failures;
}
