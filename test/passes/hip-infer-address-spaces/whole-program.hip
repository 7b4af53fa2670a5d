// No generic pointer is left wherever the origin shows, even with nothing inlined, and the results
// are right.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: for level in -O0 -O2; do \
// RUN:   HIPSPV_OPTIONS=inline=off hipcc $level -Rpass=hip --save-temps %s -o program 2> remarks && \
// RUN:   not grep 'stays generic' remarks && \
// RUN:   llvm-dis *-lower.bc -o - | not grep 'addrspace(4)' && \
// RUN:   %intel ./program | FileCheck %s || exit 1; \
// RUN: done
#include <cstdio>
#include <hip/hip_runtime.h>

#define HELPER __device__ __attribute__((noinline))

struct View {
  int *from;
  int length;
  int *to;
  HELPER void copy() const {
    for (int i = 0; i < length; i++) to[i] = from[i];
  }
};
struct Node {
  Node *next;
  int value;
};

HELPER int *after(int *p, int n) { return p + n; }
HELPER void add(int *p, int n) { atomicAdd(after(p, 1), n); }
HELPER View reversed(View view) { return {view.to, view.length, view.from}; }
template <class F> HELPER void twice(F f) { f(), f(); }

__global__ void helpers(int *out) {
  __shared__ int tile[4];
  int own[4] = {1, 2, 3, 4};
  View{own, 4, tile}.copy();
  add(tile, 10);
  reversed(View{out, 4, tile}).copy();
  add(out, 100);
  int sum = 0, *shared = tile;
  twice([&] { sum += *after(shared, 1) + *after(own, 2) + out[0]; });
  out[4] = sum;
}

__global__ void from_memory(View view, Node *list, int aligned) {
  extern __shared__ char bytes[];
  int *scratch = (int *)(((size_t)(bytes + aligned) + 15) & ~size_t(15));
  int *maybe = aligned ? scratch : nullptr;
  if (maybe) *maybe = 0;
  for (Node *node = list; node; node = node->next) *scratch += node->value;
  view.to[5] = *scratch + view.from[0];
}

int main() {
  int *out;
  Node *list;
  (void)hipMallocManaged(&out, 6 * sizeof(int));
  (void)hipMallocManaged(&list, 2 * sizeof(Node));
  list[0] = {list + 1, 20};
  list[1] = {nullptr, 300};
  helpers<<<1, 1>>>(out);
  from_memory<<<1, 1, 64>>>(View{out, 0, out}, list, 1);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  // CHECK: 1 112 3 4 32 321
  for (int i = 0; i < 6; i++) printf("%d ", out[i]);
}
