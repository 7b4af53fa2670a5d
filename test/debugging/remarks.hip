// RUN: hipcc -Rpass=hip -c %s -o %t.o 2>&1 | grep 'a CPU' | FileCheck %s --implicit-check-not=remark
#include <hip/hip_runtime.h>

__global__ void columns(const float *matrix, float *sums, int n) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK-DAG: remarks.hip:[[@LINE+1]]:{{.*}}remark: kernel 'columns({{.*}}a CPU gathers these values
  sums[row] = matrix[row * n];
}

__global__ void permute(const int *places, int *out) {
  // CHECK-DAG: remarks.hip:[[@LINE+1]]:{{.*}}remark: kernel 'permute({{.*}}a CPU scatters these values
  out[places[threadIdx.x]] = 1;
}

__global__ void collatz(unsigned *numbers) {
  unsigned n = numbers[threadIdx.x], steps = 0;
  // CHECK-DAG: remarks.hip:[[@LINE+1]]:{{.*}}remark: kernel 'collatz({{.*}}may leave this loop at different times
  for (; n > 1; steps++) n = n % 2 ? 3 * n + 1 : n / 2;
  numbers[threadIdx.x] = steps;
}

__device__ __noinline__ float cube(float x) { return x * x * x; }

__global__ void cubes(float *data) {
  // CHECK-DAG: remarks.hip:[[@LINE+1]]:{{.*}}remark: kernel 'cubes({{.*}}a CPU calls 'cube(float)' for one thread
  data[threadIdx.x] = cube(data[threadIdx.x]);
}

// Nothing to say.
__global__ void rows(const float4 *matrix, float *sums, int n) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int row = 0; row < n; row++) sum += expf(matrix[row * n + column].x);
  sums[column] = sum;
}
