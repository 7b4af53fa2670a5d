// Every atomic function under contention, in global and shared memory; voting barriers; fences.
#include "case.h"

const int blocks = 4, block = 96;

// Slots 0 to 7. Each result is the same in whatever order the threads come.
template <class T> __device__ void integers(T *slot, int thread) {
  T value = T(thread * 0x9e3779b97f4a7c15ull);
  atomicMin(slot + 0, value);
  atomicMax(slot + 1, value);
  atomicAnd(slot + 2, T(~(T(1) << thread % 5 * 6)));
  atomicOr(slot + 3, T(T(1) << thread % 7 * 5));
  atomicXor(slot + 4, value);
  // What the exchanges take out, and what the last one leaves in, add up to what went in.
  atomicAdd(slot + 6, atomicExch(slot + 5, T(thread)));
  for (T seen = 0, old; (old = atomicCAS(slot + 7, seen, T(seen + 3))) != seen;) seen = old;
}

struct Totals {
  int i[8];
  unsigned u[8];
  unsigned long long w[8];
  long long extremes[2];
  unsigned others[4];
  float f;
  double d;
  unsigned short halves[2];
};

// Out of line, so that under inline=off the atomics get generic pointers.
NOINLINE void contend(Totals *totals, int thread) {
  integers(totals->i, thread);
  integers(totals->u, thread);
  integers(totals->w, thread);
  atomicMin(totals->extremes, (thread - 50) * (1ll << 33));
  atomicMax(totals->extremes + 1, (thread - 50) * (1ll << 33));
  atomicInc(totals->others, 36);
  atomicDec(totals->others + 1, 36);
  atomicSub(totals->others + 2, 5u);
  atomicAdd_system(totals->others + 3, 2u);
  atomicAdd(&totals->f, 0.25f * thread);
  atomicAdd(&totals->d, -0.5 * thread);
  unsigned short *half = totals->halves + (thread % 3 == 0);
  unsigned short seen = 0, old;
  while ((old = atomicCAS(half, seen, (unsigned short)(seen + 1))) != seen) seen = old;
}

// HIP has these and CUDA does not.
__device__ void floating(float *slot, float value) {
  atomicMin(slot, value);
  atomicMax(slot + 1, value);
  atomicSub(slot + 2, value);
}

__global__ void kernel(Totals *totals, float *floats, int *votes, unsigned *tickets) {
  __shared__ Totals shared;
  int thread = blockIdx.x * block + threadIdx.x;
  if (threadIdx.x == 0) shared = totals[1];
  __syncthreads();
  contend(totals, thread);
  contend(&shared, threadIdx.x);
  floating(floats, thread - 100);
  __threadfence_block();

  int count = __syncthreads_count(threadIdx.x % 5 == 0);
  int all = __syncthreads_and(7) * 10 + __syncthreads_and(threadIdx.x != 95);
  int any = __syncthreads_or(0) * 10 + __syncthreads_or(threadIdx.x == 64 ? 4 : 0);
  if (threadIdx.x != 33) return;

  // The last block to finish must see what every other one wrote before its fence.
  volatile int *counts = votes + 3;
  counts[blockIdx.x] = count;
  __threadfence();
  if (atomicInc(tickets, blocks) != blocks - 1) return;
  __threadfence_system();
  votes[0] = counts[0] + counts[1] + counts[2] + counts[3], votes[1] = all, votes[2] = any;
  totals[2] = shared;
}

template <class T> void print(const T (&slot)[8]) {
  for (T value : {slot[0], slot[1], slot[2], slot[3], slot[4], T(slot[5] + slot[6]), slot[7]})
    printf("%llx ", (unsigned long long)value);
  printf("|\n");
}

int main() {
  Totals start = {};
  start.i[2] = start.u[0] = start.u[2] = start.w[0] = start.w[2] = -1;
  start.others[0] = start.others[1] = 1000;
  Totals *totals = upload(std::vector<Totals>(3, start));
  float *floats = zeros<float>(3);
  int *votes = zeros<int>(3 + blocks);
  kernel<<<blocks, block>>>(totals, floats, votes, zeros<unsigned>(1));
  show(floats, 3);
  show(votes, 3);
  for (int which : {0, 2}) {
    Totals t;
    CHECK(hipMemcpy(&t, totals + which, sizeof t, hipMemcpyDeviceToHost));
    print(t.i), print(t.u), print(t.w);
    printf("%lld %lld, %u %u %u %u, %g %g, %d %d\n", t.extremes[0], t.extremes[1], t.others[0],
           t.others[1], t.others[2], t.others[3], t.f, t.d, t.halves[0], t.halves[1]);
  }
}
