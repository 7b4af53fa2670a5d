// The heap is shared by threads and kernels, keeps to its limit, and reuses what is freed.
// chipStar's runtime has no heap.
// EXCLUDE: contract=chipstar
#include "case.h"

struct Node { Node *next; int value; __device__ Node(Node *next, int value) : next(next), value(value) {} };
constexpr int THREADS = 512, LIMIT = 16 << 20, BLOCK = 1 << 20;

__global__ void build(Node **lists) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = 0; i < 1 + t % 5; i++) lists[t] = new Node(lists[t], t + i);
}
__global__ void consume(Node **lists, unsigned long long *sum) {
  for (Node *node = lists[THREADS - 1 - (blockIdx.x * blockDim.x + threadIdx.x)], *next; node; node = next) {
    atomicAdd(sum, (unsigned long long)node->value);
    next = node->next;
    delete node;
  }
}
// Far more in all than the heap holds; blocks that overlapped would spoil each other's pattern.
__global__ void churn(int *faults) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int round = 0; round < 100; round++) {
    int n = 1 + (t * 37 + round * 11) % 300, *v = new int[n];
    if (!v || (size_t)v % 16) { atomicAdd(faults, 1); continue; }
    for (int i = 0; i < n; i++) v[i] = t;
    __syncthreads();
    for (int i = 0; i < n; i++) if (((volatile int *)v)[i] != t) atomicAdd(faults, 1);
    delete[] v;
  }
}
__global__ void exhaust(int *out, void **blocks) {
  int count = 0;
  while (count < 64 && (blocks[count] = malloc(BLOCK))) count++;
  out[0] = count >= LIMIT / BLOCK / 2 && count <= LIMIT / BLOCK;
  while (count) free(blocks[--count]);
  free(nullptr);
  blocks[0] = malloc(LIMIT / 4), blocks[1] = malloc(4ull * LIMIT), blocks[2] = malloc(1ull << 40);
  for (int i = 0; i < 3; i++) out[1 + i] = blocks[i] != nullptr;
}

int main() {
  CHECK(hipDeviceSetLimit(hipLimitMallocHeapSize, LIMIT));
  Node **lists = zeros<Node *>(THREADS);
  unsigned long long *sum = zeros<unsigned long long>(1);
  int *out = zeros<int>(4);
  build<<<8, THREADS / 8>>>(lists);
  consume<<<4, THREADS / 4>>>(lists, sum);
  show(sum, 1);
  churn<<<8, THREADS / 8>>>(out);
  show(out, 1);
  exhaust<<<1, 1>>>(out, zeros<void *>(64));
  show(out, 4);
}
