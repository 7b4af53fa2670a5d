// RUN: cucc --sanitize %s -o %t.faulty && cucc --sanitize -DFIXED %s -o %t.fixed
// RUN: %python %S/Inputs/verdicts.py %s %t.faulty %t.fixed
#include "Inputs/cases.h"

CASE(barrier_under_a_guard) {
__global__ void guarded(int *out, int n) {
  if (threadIdx.x < n) __syncthreads(); // FAULT: a barrier that only some threads reach
  out[threadIdx.x] = 1;
}
// SAYS: passed over by thread (40,0,0)
void run() { guarded<<<1, 64>>>(unwritten(64), WRONG(40, 64)); }
}

CASE(barrier_for_one_warp) {
__global__ void guarded(int *out) {
  if (WRONG(threadIdx.x >= 32, blockIdx.x == 0)) {
    out[threadIdx.x] = 2;
    __syncthreads(); // FAULT: a barrier that only some threads reach
  }
  out[threadIdx.x] += 1;
}
void run() { guarded<<<1, 64>>>(numbers(64)); }
}

CASE(barrier_in_each_branch) {
__global__ void branches(int *out) {
  if (WRONG(threadIdx.x, blockIdx.x) % 2) {
    out[threadIdx.x] = 1;
    __syncthreads(); // FAULT: a barrier that only some threads reach
  } else {
    __syncthreads(); // ALSO
    out[threadIdx.x] *= 2;
  }
}
void run() { branches<<<1, 64>>>(numbers(64)); }
}

CASE(barrier_in_a_ragged_loop) {
__global__ void strided(const int *in, int *out, int n) {
  int sum = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    sum += in[i];
    __syncthreads(); // FAULT: a barrier that only some threads reach
  }
  out[threadIdx.x] = sum;
}
void run() { strided<<<1, 64>>>(numbers(128), unwritten(64), WRONG(100, 128)); }
}

CASE(full_mask_in_a_branch) {
__global__ void half(int *data) {
  int value = data[threadIdx.x];
  if (threadIdx.x < 16) value = __shfl_xor_sync(WRONG(~0u, 0xffff), value, 1); // FAULT: a mask names lanes that do not come
  data[threadIdx.x] = value;
}
// SAYS: passed over by thread (16,0,0)
void run() { half<<<1, 32>>>(numbers(32)); }
}

CASE(mask_that_waits_for_a_barrier) {
__global__ void stuck(int *out) {
  if (threadIdx.x < 8) __syncwarp(WRONG(0xffff, 0xff)); // FAULT: a mask names lanes that do not come
  __syncthreads();
  out[threadIdx.x] = 1;
}
void run() { stuck<<<1, 32>>>(unwritten(32)); }
}

CASE(mask_without_its_caller) {
__global__ void vote(unsigned *out) {
  unsigned mask = __ballot_sync(~0u, threadIdx.x < 16);
  if (threadIdx.x < WRONG(17, 16)) out[threadIdx.x] = __any_sync(mask, 1); // FAULT: lacks lane 16
}
void run() { vote<<<1, 32>>>(unwritten<unsigned>(32)); }
}

CASE(shuffle_from_a_lane_that_returned) {
__global__ void sum(const int *in, int *out, int n) {
  if (threadIdx.x >= n) return;
  int value = in[threadIdx.x];
  for (int offset = 16; offset > 0; offset /= 2)
    value += __shfl_down_sync(~0u, value, offset); // FAULT: a shuffle reads a lane that takes no part
  if (threadIdx.x == 0) *out = value;              // ALSO
}
void run() { sum<<<1, 32>>>(numbers(32), unwritten(1), WRONG(20, 32)); }
}
