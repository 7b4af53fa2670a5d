// A struct parameter of a kernel is each thread's own copy: what one thread writes to it, no other sees.
#include "../case.h"

struct Bins { int count[4]; };
struct Random { unsigned state, step; };

// An index known only at run time keeps the parameter in memory.
__global__ void indexed(int *out, Bins bins) {
  int t = threadIdx.x;
  bins.count[t % 4] += t;
  out[t] = bins.count[0] + bins.count[1] + bins.count[2] + bins.count[3];
}

// So does a helper that takes it by reference.
NOINLINE unsigned next(Random &r) { return r.state += r.step; }
__global__ void by_reference(int *out, Random r) {
  r.state += threadIdx.x;
  out[threadIdx.x] = next(r);
}

// Once optimised, this one is in registers.
__global__ void plain(int *out, Random r) {
  r.state += threadIdx.x;
  out[threadIdx.x] = r.state;
}

__global__ void across_barrier(int *out, Bins bins) {
  int t = threadIdx.x;
  bins.count[t % 4] = t;
  __syncthreads();
  out[t] = bins.count[t % 4 * blockDim.y];
}

int main() {
  int *out = zeros<int>(8);
  indexed<<<1, 8>>>(out, Bins{{100, 0, 0, 0}});
  show(out, 8);
  by_reference<<<1, 8>>>(out, Random{100, 10});
  show(out, 8);
  plain<<<1, 8>>>(out, Random{100, 10});
  show(out, 8);
  across_barrier<<<1, 8>>>(out, Bins{});
  show(out, 8);
}
