// Only a huge module loses its `#pragma unroll`, and its results stay the same.
//
// RUN: cucc -std=c++17 -DOUTER=4 -Xcompiler -Rpass=hip %s -o %t 2>&1 | count 0
// RUN: %cpu %t | FileCheck %s
// RUN: cucc -std=c++17 -DOUTER=128 -Xcompiler -Rpass=hip %s -o %t 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %cpu %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// REMARK: remark: kernel 'mix(unsigned int*)': its largest loops are not unrolled
// CHECK: {{^}}0 of 64 differ
#include <cstdio>
#include <random>
#include <vector>

__host__ __device__ unsigned mixed(unsigned seed) {
  unsigned words[8] = {seed};
#pragma unroll
  for (int round = 0; round < OUTER; round++)
#pragma unroll
    for (int shift = 16; shift > 0; shift -= 2)
#pragma unroll
      for (int i = 0; i < 8; i++) words[(i + round) % 8] += (words[i] >> shift ^ words[7 - i]) * 2654435761u + round;
  return words[3];
}

__global__ void mix(unsigned *values) { values[threadIdx.x] = mixed(values[threadIdx.x]); }

int main() {
  unsigned *values, wrong = 0;
  cudaMallocManaged(&values, 64 * sizeof *values);
  std::mt19937 random(3), again(3);
  for (int i = 0; i < 64; i++) values[i] = random();
  mix<<<1, 64>>>(values), cudaDeviceSynchronize();
  for (int i = 0; i < 64; i++) wrong += values[i] != mixed(again());
  std::printf("%u of 64 differ\n", wrong);
}
