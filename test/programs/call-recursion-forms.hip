// Mutual recursion, recursion through pointers, and activations with memory of their own.
#include "case.h"

struct Span { double weight; short from, to; char tag[9]; };

NOINLINE int odd_steps(unsigned n);
NOINLINE int even_steps(unsigned n) { return n <= 1 ? 0 : 1 + (n % 2 ? odd_steps(n) : even_steps(n / 2)); }
NOINLINE int odd_steps(unsigned n) { return even_steps(3 * n + 1); }

// Each level's array is written by the level below, while its own must stay as it is.
NOINLINE void fill(int *parent, int depth) {
  int own[3] = {depth, 2 * depth, 0};
  for (int i = 0; depth && i < 2; i++) fill(own + i, depth - 1);
  *parent += own[0] + 3 * own[1] + own[2];
}

NOINLINE Span widest(Span span) {
  if (span.to - span.from < 2) return span.weight = span.from * 1.5, span;
  Span low = span, high = span;
  low.to = high.from = (span.from + span.to) / 2;
  high.tag[8]++;
  low = widest(low), high = widest(high);
  return high.weight += low.weight + span.tag[8], high;
}

NOINLINE void sort(int *v, int n) {
  if (n < 2) return;
  int split = 0;
  for (int i = 0; i < n; i++)
    if (v[i] <= v[n - 1]) { int held = v[i]; v[i] = v[split], v[split++] = held; }
  sort(v, split - 1);
  sort(v + split, n - split);
}

__device__ int (*continue_with)(int);
__device__ int down(int n) { return n ? n + continue_with(n - 1) : 0; }
__global__ void choose() { continue_with = down; }

__global__ void k(int *out) {
  int t = threadIdx.x, total = 0, v[8];
  fill(&total, t + 1);
  for (int i = 0; i < 8; i++) v[i] = (i * 5 + t) % 8 * (i + 1);
  sort(v, 8);
  Span span = widest({0, 0, short(4 + t), {}});
  int results[] = {even_steps(t + 5), total, int(2 * span.weight) + span.tag[8], v[0] + 10 * v[3] + 100 * v[7], down(t + 6)};
  for (int i = 0; i < 5; i++) out[4 * i + t] = results[i];
}

// Every thread of a large block has a stack, which lasts across a barrier.
NOINLINE int depth(int n) { return n ? (depth(n - 1) ^ n) + 1 : 0; }
__global__ void crowd(int *out) {
  int before = depth(threadIdx.x % 16);
  __syncthreads();
  atomicAdd(out, before + depth(threadIdx.x % 7));
}

int main() {
  int *out = zeros<int>(20), *sum = zeros<int>(1);
  choose<<<1, 1>>>();
  k<<<1, 4>>>(out);
  for (int i = 0; i < 5; i++) show(out + 4 * i, 4);
  crowd<<<2, 1024>>>(sum);
  show(sum, 1);
}
