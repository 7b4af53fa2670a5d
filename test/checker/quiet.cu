// Right programs that look like faulty ones get no report, and keep their results.
// RUN: cucc --sanitize -std=c++17 --extended-lambda %s -lcublas -o %t && %t 2>&1 | FileCheck %s --implicit-check-not=hipspv
#include <cstdio>
#include <cublas_v2.h>
#include <cuda_fp16.h>

// The last block to finish adds up the others' parts.
__global__ void last_block(int *parts, unsigned *count, int *out) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = blockIdx.x;
    __threadfence();
    is_last = atomicInc(count, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last) atomicAdd(out, parts[threadIdx.x]);
}

__global__ void locked(int *lock, int *out) {
  while (atomicCAS(lock, 0, 1)) {}
  __threadfence();
  *out += 1;
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void same_value(int *out) {
  __shared__ int size;
  size = blockDim.x;
  *out = size;
}

// The upper lanes add up what nothing wrote, and their sums are never used.
__global__ void unused_garbage(int *out) {
  __shared__ int parts[48];
  parts[threadIdx.x] = 1;
  for (int half = 16; half > 0; half /= 2) {
    __syncwarp();
    int sum = parts[threadIdx.x] + parts[threadIdx.x + half];
    __syncwarp();
    parts[threadIdx.x] = sum;
  }
  if (threadIdx.x == 0) *out = parts[0];
}

__global__ void early_return(int *out, int n) {
  if (threadIdx.x >= n) return;
  __syncthreads();
  atomicAdd(out, __popc(__ballot_sync(~0u, 1)));
}

struct Padded {
  char tag;
  unsigned low : 3, high : 5;
  double value;
};
__global__ void fill_fields(Padded *items) { items->tag = 1, items->low = 2, items->high = 3, items->value = 4; }
__global__ void copy_whole(Padded *items, int *out) {
  Padded item = items[0];
  item.tag += 1;
  items[1] = item;
  *out = item.tag + item.low + item.high + item.value;
}

// More barriers and warp waits than a record counts.
__global__ void many_waits(int *data, int *out) {
  __shared__ int ring[64];
  data[threadIdx.x] = threadIdx.x;
  for (int step = 0; step < 600; step++) {
    __syncthreads();
    ring[threadIdx.x] = data[(threadIdx.x + 1) % 64];
    __syncthreads();
    data[threadIdx.x] = ring[threadIdx.x];
  }
  for (int step = 0; step < 100; step++) {
    __syncwarp();
    int other = ring[threadIdx.x ^ 1];
    __syncwarp();
    ring[threadIdx.x] = other;
  }
  if (threadIdx.x == 0) *out = ring[0];
}

// The atomic operation works on a word, half of which lies outside.
__global__ void last_half(__half *halves, int *out) {
  halves[2] = 1;
  atomicAdd(&halves[2], 2);
  *out = halves[2];
}

__global__ void to_integer(const float *in, int *out) { *out = *in; }

template <class T> T *unwritten(int count) {
  T *pointer;
  cudaMalloc(&pointer, count * sizeof(T));
  return pointer;
}

int main() {
  int *out, *next;
  cudaMallocManaged(&out, 16 * sizeof(int));
  cudaMemset(next = out, 0, 16 * sizeof(int));
  last_block<<<32, 32>>>(unwritten<int>(32), (unsigned *)out + 15, next++);
  locked<<<4, 40>>>(out + 14, next++);
  same_value<<<50, 96>>>(next++);
  unused_garbage<<<1, 32>>>(next++);
  early_return<<<1, 64>>>(next++, 40);
  Padded *items = unwritten<Padded>(2);
  fill_fields<<<1, 1>>>(items);
  copy_whole<<<1, 1>>>(items, next++);
  many_waits<<<1, 64>>>(unwritten<int>(64), next++);
  last_half<<<1, 1>>>(unwritten<__half>(3), next++);

  // A library's kernels have no checks, and write all the same.
  cublasHandle_t handle;
  cublasCreate(&handle);
  float seven = 7, *from = unwritten<float>(1), *to = unwritten<float>(1);
  cudaMemcpy(from, &seven, sizeof seven, cudaMemcpyHostToDevice);
  cublasScopy(handle, 1, from, 1, to, 1);
  to_integer<<<1, 1>>>(to, next++);
  cudaDeviceSynchronize();
  // CHECK: 496 160 96 32 1088 11 24 3 7
  for (int *result = out; result < next; result++) printf("%d ", *result);
}
