// RUN: cucc --sanitize %s -o %t.faulty && cucc --sanitize -DFIXED %s -o %t.fixed
// RUN: %python %S/Inputs/verdicts.py %s %t.faulty %t.fixed
#include "Inputs/cases.h"

CASE(read_before_the_barrier) {
__global__ void rotate(int *data) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 0;
  __syncthreads();
  tile[threadIdx.x] = data[threadIdx.x]; // FAULT: race between warps
  WRONG(, __syncthreads());
  data[threadIdx.x] = tile[threadIdx.x ^ 32]; // ALSO
}
// SAYS: in shared variable 'tile'
void run() { rotate<<<1, 64>>>(numbers(64)); }
}

CASE(tile_overwritten_too_soon) {
__global__ void tiles(const int *in, int *out, int count) {
  __shared__ int tile[64];
  int sum = 0;
  for (int i = 0; i < count; i++) {
    tile[threadIdx.x] = in[64 * i + threadIdx.x]; // FAULT: race between warps
    __syncthreads();
    sum += tile[threadIdx.x ^ 32]; // ALSO
    WRONG(, __syncthreads());
  }
  out[threadIdx.x] = sum;
}
void run() { tiles<<<1, 64>>>(numbers(256), unwritten(64), 4); }
}

CASE(two_writers_of_shared_memory) {
__global__ void leaders(int *out) {
  __shared__ int sums[2];
  if (threadIdx.x % 32 == 0) sums[WRONG(0, threadIdx.x / 32)] = threadIdx.x + 1; // FAULT: race between warps
  __syncthreads();
  out[threadIdx.x] = sums[0];
}
void run() { leaders<<<1, 64>>>(unwritten(64)); }
}

CASE(sum_read_too_soon) {
__global__ void count(int *out) {
  extern __shared__ int total[];
  if (threadIdx.x == 0) *total = 0;
  __syncthreads();
  if (threadIdx.x >= 32) atomicAdd(total, 1); // FAULT: race between warps
  WRONG(, __syncthreads());
  if (threadIdx.x == 0) *out = *total; // ALSO
}
void run() { count<<<1, 128, 4>>>(unwritten(1)); }
}

CASE(sum_cleared_too_late) {
__global__ void count(int *total) {
  if (threadIdx.x == 0) *total = 0; // FAULT: race between warps
  WRONG(, __syncthreads());
  if (threadIdx.x >= 32) atomicAdd(total, 1); // ALSO
}
void run() { count<<<1, 64>>>(numbers(1)); }
}

CASE(bytes_of_shared_memory) {
__global__ void letters(char *text) {
  __shared__ char line[64];
  line[threadIdx.x] = ' ';
  __syncthreads();
  line[threadIdx.x] = text[threadIdx.x]; // FAULT: race between warps
  WRONG(, __syncthreads());
  text[threadIdx.x] = line[threadIdx.x ^ 32]; // ALSO
}
void run() { letters<<<1, 64>>>(numbers<char>(64)); }
}

CASE(sum_without_an_atomic) {
__global__ void total(int *sum, const int *parts) {
  int old = sum[WRONG(0, blockIdx.x)]; // ALSO
  sum[WRONG(0, blockIdx.x)] = old + parts[blockIdx.x]; // FAULT: race between blocks
  // SAYS: in global memory
}
void run() { total<<<WRONG(2, 4), 1>>>(numbers(4), numbers(4)); }
}

CASE(forgotten_block_index) {
__global__ void fill(int *out) {
  out[WRONG(0, blockIdx.x * 32) + threadIdx.x] = blockIdx.x; // FAULT: race between blocks
}
void run() { fill<<<8, 32>>>(unwritten(256)); }
}

CASE(stencil_in_place) {
__global__ void shift(const int *in, int *out) {
  int i = blockIdx.x * 32 + threadIdx.x;
  int next = in[i + 32]; // FAULT: race between blocks
  out[i] = next;         // ALSO
}
void run() {
  int *data = numbers(32 * 17);
  shift<<<16, 32>>>(data, WRONG(data, unwritten(32 * 16)));
}
}

CASE(barrier_taken_for_the_grid) {
__global__ void finish(int *parts, int *out) {
  parts[blockIdx.x] = 7; // FAULT: race between blocks
  __syncthreads();
  if (blockIdx.x == 0) *out = parts[WRONG(3, 0)]; // ALSO
}
// SAYS: of block (3,0,0)
void run() { finish<<<4, 1>>>(numbers(4), unwritten(1)); }
}

CASE(warps_in_global_memory) {
__global__ void exchange(int *data, int *out) {
  data[threadIdx.x] = -1; // FAULT: race between warps
  WRONG(, __syncthreads());
  out[threadIdx.x] = data[threadIdx.x ^ 32]; // ALSO
}
void run() { exchange<<<1, 64>>>(numbers(64), unwritten(64)); }
}

CASE(device_variable) {
__device__ int best;
__global__ void choose() {
  WRONG(best = blockIdx.x + 1, atomicMax(&best, blockIdx.x + 1)); // FAULT: race between blocks
}
// SAYS: in variable 'best'
void run() { choose<<<4, 1>>>(); }
}

CASE(last_warp_of_a_reduction) {
__global__ void reduce(int *data) {
  __shared__ volatile int parts[64];
  parts[threadIdx.x] = data[threadIdx.x], parts[threadIdx.x + 32] = 0;
  __syncthreads();
  for (int half = 16; half > 0; half /= 2) {
    int sum = parts[threadIdx.x] + parts[threadIdx.x + half]; // FAULT: exchange within a warp
    WRONG(, __syncwarp());
    parts[threadIdx.x] = sum; // ALSO
    __syncwarp();
  }
  data[threadIdx.x] = parts[0];
}
void run() { reduce<<<1, 32>>>(numbers(32)); }
}

CASE(broadcast_within_a_warp) {
__global__ void broadcast(int *data) {
  __shared__ int leader;
  if (threadIdx.x == 0) leader = data[5]; // FAULT: exchange within a warp
  WRONG(, __syncwarp());
  int value = leader; // ALSO
  __syncthreads();
  data[threadIdx.x] = value;
}
void run() { broadcast<<<1, 32>>>(numbers(32)); }
}

CASE(warp_exchange_in_global_memory) {
__global__ void reverse(int *data) {
  int other = data[31 - threadIdx.x]; // FAULT: exchange within a warp
  WRONG(, __syncwarp());
  data[threadIdx.x] = other; // ALSO
}
void run() { reverse<<<1, 32>>>(numbers(32)); }
}
