// Lanes of a warp pass values through every kind of memory, with no __syncwarp().
// Each line counts the threads that got a wrong value.
#include "../case.h"

constexpr int BLOCKS = 3, THREADS = 64;
#define THREAD (threadIdx.x + blockDim.x * threadIdx.y)

__global__ void transpose(int *wrong, int *) {
  __shared__ int tiles[2][128];
  int lane = THREAD % 32, *tile = tiles[THREAD / 32];
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < 4; i++) tile[4 * lane + i] = round + 4 * lane + i;
    for (int i = 0; i < 4; i++) {
      if (tile[32 * i + lane] != round + 32 * i + lane) atomicAdd(wrong, 1);
    }
  }
}

__global__ void broadcast(int *wrong, int *data) {
  __shared__ int chosen[2];
  int warp = THREAD / 32;
  if (THREAD % 32 == 19) chosen[warp] = data[0] + 5 + warp;
  if (chosen[warp] != 5 + warp) atomicAdd(wrong, 1);
}

__global__ void scan_in_global(int *wrong, int *data) {
  int lane = THREAD % 32;
  volatile int *own = data + blockIdx.x * THREADS + THREAD;
  *own = 1;
  for (int step = 1; step < 32; step *= 2)
    if (lane >= step) *own += own[-step];
  if (*own != lane + 1) atomicAdd(wrong, 1);
}

__global__ void permute_in_global(int *wrong, int *data) {
  int *part = data + blockIdx.x * THREADS, t = THREAD;
  part[t ^ 9] = t;
  if (part[t] != (t ^ 9)) atomicAdd(wrong, 1);
}

struct Ring {
  int *slots;
  NOINLINE void put(int lane, int value) const { slots[lane] = value; }
  NOINLINE int after(int lane) const { return slots[(lane + 1) % 32]; }
};

__global__ void through_object(int *wrong, int *) {
  extern __shared__ int room[];
  __shared__ Ring rings[2];
  int lane = THREAD % 32, warp = THREAD / 32;
  if (lane == 0) rings[warp].slots = room + 32 * warp;
  __syncthreads();
  int value = lane;
  for (int turn = 0; turn < 3 + warp; turn++) {
    rings[warp].put(lane, value);
    value = rings[warp].after(lane);
  }
  if (value != (lane + 3 + warp) % 32) atomicAdd(wrong, 1);
}

__global__ void counted(int *wrong, int *) {
  __shared__ int counts[2][4];
  int lane = THREAD % 32, *count = counts[THREAD / 32];
  if (lane < 4) count[lane] = 0;
  atomicAdd(&count[lane % 4], lane);
  if (*(volatile int *)&count[3] != 136) atomicAdd(wrong, 1);
}

// Lanes make different numbers of trips, and have all left the loop when they read.
__global__ void uneven(int *wrong, int *) {
  __shared__ volatile int last[THREADS];
  int t = THREAD;
  for (int i = 0; i <= t % 5; i++) last[t] = i;
  if (last[t ^ 1] != (t ^ 1) % 5) atomicAdd(wrong, 1);
}

// The lanes that skip the branch wait for all that happens in it.
__global__ void rejoined(int *wrong, int *) {
  __shared__ volatile int first[THREADS], second[THREADS];
  int t = THREAD;
  if (t % 32 >= 16) {
    first[t] = t;
    second[t] = t;
    second[t] += second[t ^ 1];
  }
  if (t % 32 < 16 && first[t + 16] != t + 16) atomicAdd(wrong, 1);
}

NOINLINE void fold(volatile int *part, int lane, int step) {
  if (step == 0) return;
  fold(part, lane, step / 2);
  part[lane] += part[lane ^ step];
}

__global__ void recursive(int *wrong, int *data) {
  __shared__ int part[THREADS];
  part[THREAD] = 1;
  fold(part + THREAD / 32 * 32, THREAD % 32, 16 + data[0]);
  if (part[THREAD] != 32) atomicAdd(wrong, 1);
}

// Data picks a place in the warp's own part of global memory, and the atomics do not commute.
__global__ void picked_by_data(int *wrong, int *data) {
  int *part = data + blockIdx.x * THREADS + THREAD / 32 * 32;
  unsigned k = wrong[2] + 3;
  atomicAdd(&part[k % 4], 1);
  atomicXor(&part[k % 4], 1 << THREAD % 32 / 4 * 2 << THREAD % 2);
  if (part[k % 32] != 32) atomicAdd(wrong, 1);
}

// Every lane sees the value from before the maximum, at a stride that a test bounds from below.
__global__ void read_before_limit(int *wrong, int *data) {
  __shared__ int most[2][4];
  unsigned lane = THREAD % 32, stride = data[0] + 301;
  int *own = most[THREAD / 32];
  if (lane < 4) own[lane] = 0;
  __syncthreads();
  if (stride < 300) return;
  int before = own[lane * stride % 4];
  atomicMax(&own[lane * stride % 4], 7);
  atomicAdd(wrong, before);
}

// The lanes that take no lock wait for those that do.
__global__ void after_lock(int *wrong, int *) {
  __shared__ int lock, cells[THREADS];
  __shared__ volatile int total;
  if (THREAD == 0) lock = total = 0;
  cells[THREAD] = 0;
  __syncthreads();
  if (THREAD % 5 == 0) {
    while (atomicCAS(&lock, 0, 1) != 0) {}
    total += 1;
    __threadfence();
    atomicExch(&lock, 0);
  }
  cells[THREAD] = 1;
  if (cells[THREAD ^ 1] != 1) atomicAdd(wrong, 1);
}

int main() {
  for (auto kernel : {transpose, broadcast, scan_in_global, permute_in_global, through_object, counted,
                      uneven, rejoined, recursive, picked_by_data, read_before_limit, after_lock}) {
    int *wrong = zeros<int>(4);
    kernel<<<BLOCKS, THREADS, 4 * THREADS>>>(wrong, zeros<int>(BLOCKS * THREADS));
    kernel<<<BLOCKS, dim3(8, 8), 4 * THREADS>>>(wrong + 1, zeros<int>(BLOCKS * THREADS));
    show(wrong, 2);
  }
}
