// Threads wait for others of their block, in each way that programs write it.
#include "../case.h"

// Each thread waits for the next, so the last goes first.
__global__ void chain(int *out) {
  __shared__ volatile int turn;
  if (threadIdx.x == 0) turn = blockDim.x - 1;
  __syncthreads();
  while (turn != (int)threadIdx.x) {}
  *(volatile int *)out = *(volatile int *)out * 3 + threadIdx.x;
  __threadfence_block();
  turn = threadIdx.x - 1;
}

NOINLINE bool try_lock(int *lock) { return atomicExch(lock, 1) == 0; }

__global__ void locked(int *out) {
  while (!try_lock(out + 1)) {}
  __threadfence();
  *(volatile int *)out += threadIdx.x;
  __threadfence();
  atomicExch(out + 1, 0);
  __syncthreads();
  if (threadIdx.x == 5) out[0] *= 2;
}

// The holder is still in the loop, where lanes wait between the sum's load and its store.
__global__ void locked_in_loop(int *out) {
  for (bool done = false; !done;) {
    if (atomicCAS(out + 1, 0, 1) != 0) continue;
    *(volatile int *)out += threadIdx.x;
    __threadfence();
    atomicExch(out + 1, 0);
    done = true;
  }
}

__global__ void ticketed(int *out) {
  int ticket = atomicAdd(out + 1, 1);
  while (atomicOr(out + 2, 0) != ticket) {}
  *(volatile int *)out += 2;
  __threadfence();
  atomicAdd(out + 2, 1);
}

// A later warp fills a ring of two slots, and the first one empties it.
__global__ void pipeline(int *out) {
  __shared__ volatile int slots[2], filled, emptied;
  if (threadIdx.x == 0) filled = emptied = 0;
  __syncthreads();
  if (threadIdx.x == 32) {
    for (int i = 0; i < 10; i++) {
      while (i - emptied >= 2) {}
      slots[i % 2] = i * i;
      __threadfence_block();
      filled = i + 1;
    }
  } else if (threadIdx.x == 0) {
    for (int i = 0; i < 10;) {
      if (filled == i) continue;
      out[0] += slots[i % 2];
      emptied = ++i;
    }
  }
}

// The wait would give up in the end, and a whole warp votes on it.
__global__ void bounded(int *out) {
  volatile int *flag = out + 1;
  if (threadIdx.x == 39) *flag = 7;
  if (threadIdx.x >= 32) return;
  for (int tries = 0; tries < 1 << 20 && !__all_sync(~0u, *flag); tries++) {}
  atomicAdd(out, *flag);
}

// A plain variable, which the fence makes the thread read again.
__global__ void fenced(int *out) {
  if (threadIdx.x == 33) out[1] = 9;
  if (threadIdx.x != 0) return;
  while (out[1] == 0) __threadfence();
  out[0] = out[1];
}

int main() {
  for (auto kernel : {chain, locked, locked_in_loop, ticketed, pipeline, bounded, fenced}) {
    int *out = zeros<int>(3);
    kernel<<<1, 40>>>(out);
    show(out, 1);
  }
}
