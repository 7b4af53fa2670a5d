// Threads that have returned count as arrived: in loops, in helpers, and in votes of the block.
// Intel's compiler of 2022 overflows its stack on `in_helper`.
// EXCLUDE: dg2 pvc tgllp
#include "synchronization.h"

// Each step retires half of the threads.
__global__ void reduce(unsigned *out, int seed) {
  extern __shared__ unsigned sums[];
  int t = threadIdx.x;
  sums[t] = t * seed + blockIdx.x;
  for (int half = blockDim.x / 2; half; half /= 2) {
    if (t >= half + half) return;
    __syncthreads();
    if (t < half) RESULT = sums[t] += sums[t + half];
  }
}

NOINLINE bool rotate(unsigned *ring, unsigned &value, int t, int living) {
  if (t >= living) return false;
  ring[t] = value;
  __syncthreads();
  value = value * 3 + ring[(t + 1) % living];
  __syncthreads();
  return true;
}

// Values of many types, and a private array, live across the barriers.
__global__ void in_helper(unsigned *out, int living) {
  __shared__ unsigned ring[64];
  int t = thread_index();
  unsigned value = t + blockIdx.x, history[4] = {};
  double real = t;
  for (int step = 0; step < 9; step++) {
    bool odd = value & 1;
    unsigned *place = odd ? &RESULT : &history[value / 2 % 4];
    if (!rotate(ring, value, t, living - 5 * step)) return;
    real += odd ? value % 8 : 0.5;
    *place += value;
    RESULT += history[step % 4] + (unsigned)real;
  }
}

__global__ void votes(unsigned *out, int divisor) {
  int t = threadIdx.x;
  if (t % divisor == 0) return;
  int odd = __syncthreads_count(t & 1);
  if (t > 40) return;
  RESULT = odd << 8 | __syncthreads_or(t > 40) << 4 | __syncthreads_and(t % divisor);
}

// The threads past the end make fewer trips.
__global__ void strided(unsigned *out, int n) {
  __shared__ unsigned tile[48];
  int t = threadIdx.x;
  unsigned sum = 0;
  for (int i = t; i < n; i += blockDim.x) {
    tile[t] = i * i;
    __syncthreads();
    sum += tile[t / 2];
    __syncthreads();
  }
  RESULT = sum;
}

// Whole warps wait at different barriers, which hardware counts as one.
__global__ void two_roles(unsigned *out, int rounds) {
  __shared__ unsigned box[32];
  int t = threadIdx.x;
  if (t < 32) {
    for (int round = 0; round < rounds; round++) {
      box[t] = t * round;
      __syncthreads();
      __syncthreads();
    }
  } else {
    for (int round = 0; round < rounds; round++) {
      __syncthreads();
      RESULT = RESULT * 7 + box[63 - t];
      __syncthreads();
    }
  }
}

NOINLINE unsigned descend(unsigned *cells, int t, int depth) {
  if (t >= 8 * depth) return t;
  cells[t] = t + depth;
  __syncthreads();
  unsigned first = cells[t / 2];
  __syncthreads();
  return descend(cells, t, depth - 1) % 1000 * first;
}

__global__ void recursive(unsigned *out, int depth) {
  __shared__ unsigned cells[64];
  int t = threadIdx.x;
  RESULT = descend(cells, t, depth);
}

int main() {
  RUN(reduce, 256, 7);
  RUN(in_helper, dim3(5, 4, 3), 57);
  RUN(votes, 70, 3);
  RUN(strided, 48, 130);
  RUN(strided, 48, 0);
  RUN(two_roles, 64, 4);
  RUN(recursive, 64, 5);
}
