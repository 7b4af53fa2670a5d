// RUN: cucc --sanitize %s -o %t.faulty && cucc --sanitize -DFIXED %s -o %t.fixed
// RUN: %python %S/Inputs/verdicts.py %s %t.faulty %t.fixed
#include "Inputs/cases.h"

CASE(sum_into_fresh_memory) {
__global__ void add(float *sums, const float *in) {
  sums[threadIdx.x] += in[threadIdx.x]; // FAULT: where nothing was written
}
// SAYS: used in a store to global memory
void run() { add<<<1, 64>>>(WRONG(unwritten, numbers)<float>(64), numbers<float>(64)); }
}

CASE(fill_that_counts_elements) {
__global__ void count(const int *flags, int *out) {
  int flag = flags[threadIdx.x];  // FAULT: where nothing was written
  if (flag) out[threadIdx.x] = 1; // ALSO
}
// SAYS: by thread (16,0,0)
void run() {
  int *flags = unwritten(64);
  cudaMemset(flags, 0, WRONG(64, 64 * sizeof(int)));
  count<<<1, 64>>>(flags, unwritten(64));
}
}

CASE(counter_never_cleared) {
__global__ void count(int *total) {
  atomicAdd(total, 1); // FAULT: atomic update of memory where nothing was written
}
void run() { count<<<1, 64>>>(WRONG(unwritten, numbers)(1)); }
}

CASE(gap_left_by_a_kernel) {
__global__ void interior(int *out) {
  if (WRONG(threadIdx.x != 20, true)) out[threadIdx.x] = 0;
}
__global__ void gather(const int *indices, const int *in, int *out) {
  int index = indices[threadIdx.x]; // FAULT: where nothing was written
  int value = in[index];            // ALSO
  out[threadIdx.x] = value;
}
// SAYS: used in an address
void run() {
  int *indices = unwritten(32);
  interior<<<1, 32>>>(indices);
  gather<<<1, 32>>>(indices, numbers(32), unwritten(32));
}
}

CASE(copied_on_the_device) {
__global__ void show(const int *in) {
  printf("%d\n", in[9]); // FAULT: where nothing was written
}
void run() {
  int *source = unwritten(10), *copy = unwritten(10);
  cudaMemset(source, 0, WRONG(36, 40));
  cudaMemcpy(copy, source, 40, cudaMemcpyDeviceToDevice);
  show<<<1, 1>>>(copy);
}
}

CASE(shared_tail_of_a_reduction) {
__global__ void reduce(const float *in, float *out, int n) {
  __shared__ float parts[64];
  if (threadIdx.x < n) parts[threadIdx.x] = in[threadIdx.x];
  else WRONG(, parts[threadIdx.x] = 0);
  for (int half = 32; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      parts[threadIdx.x] += parts[threadIdx.x + half]; // FAULT: read of shared variable 'parts'
  }
  if (threadIdx.x == 0) *out = parts[0]; // ALSO
}
void run() { reduce<<<1, 64>>>(numbers<float>(50), unwritten<float>(1), 50); }
}

CASE(shared_histogram) {
__global__ void histogram(int *out) {
  __shared__ int bins[8];
  if (threadIdx.x < WRONG(7, 8)) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[threadIdx.x % 8], 1); // FAULT: atomic update of memory where nothing was written
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x % 8];
}
void run() { histogram<<<1, 64>>>(unwritten(64)); }
}

CASE(through_a_local_array_and_a_shuffle) {
__global__ void smooth(const int *in, int *out) {
  __shared__ int tile[35];
  tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  int window[4];
  for (int i = 0; i < 4; i++) window[i] = tile[threadIdx.x + i]; // FAULT: where nothing was written
  int far = __shfl_sync(~0u, window[in[2]], WRONG(29, 28));
  out[threadIdx.x] = far; // ALSO
}
void run() { smooth<<<1, 32>>>(numbers(32), unwritten(32)); }
}

CASE(fresh_block_of_the_heap) {
__global__ void scratch(int *out) {
  int *own = new int WRONG(, ());
  *out = *own; // FAULT: where nothing was written
  delete own;
}
void run() { scratch<<<1, 1>>>(unwritten(1)); }
}
