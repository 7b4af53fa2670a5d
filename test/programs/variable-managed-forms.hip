// Managed arrays, structs and pointers, with their addresses taken on both sides.
#include "case.h"

struct Totals { double sum; int counts[3]; };
__managed__ Totals totals = {0.5, {1, 2, 3}};
__managed__ int samples[64];
static __managed__ int *chosen;

NOINLINE void count(int sample) { atomicAdd(&totals.counts[sample % 3], 1), atomicAdd(&totals.sum, (double)sample); }
__global__ void tally() { count(samples[threadIdx.x]); }
__global__ void follow(int *through) { *chosen += 100, *through += 1000, chosen = &totals.counts[2]; }
int main() {
  for (int i = 0; i < 64; i++) samples[i] = i * i;
  tally<<<1, 64>>>();
  finish();
  chosen = &samples[5];
  follow<<<1, 1>>>(samples + 6);
  finish();
  printf("%.1f %d %d %d %d %d\n", totals.sum, totals.counts[0], totals.counts[1], *chosen, samples[5], samples[6]);
}
