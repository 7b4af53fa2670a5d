// Many threads share each word: narrow values side by side, and operations that need a loop.
#include "case.h"

struct Cells {
  unsigned char bytes[4];
  unsigned short shorts[2];
  _Float16 halves[2];
  float most;
  long long least;
};

template <class T> __device__ void add(T *to, T value) {
  __hip_atomic_fetch_add(to, value, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_AGENT);
}
__device__ __noinline__ void change(Cells *cells, int thread) {
  add<unsigned char>(&cells->bytes[thread % 4], thread % 4 + 1);
  add<unsigned short>(&cells->shorts[thread % 2], 3);
  add<_Float16>(&cells->halves[thread % 2], 1);
  atomicMax(&cells->most, thread * 0.5f);
  atomicMin(&cells->least, -thread * (1ll << 32));
}
__global__ void k(Cells *global, int *out) {
  __shared__ Cells shared;
  if (threadIdx.x == 0) shared = Cells{};
  __syncthreads();
  change(global, blockIdx.x * blockDim.x + threadIdx.x);
  change(&shared, threadIdx.x);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(out, shared.bytes[3] + shared.shorts[1] + int(shared.halves[0]));
}
__global__ void report(const Cells *cells, int *out) {
  for (int i = 0; i < 4; i++) out[i] = cells->bytes[i];
  for (int i = 0; i < 2; i++) out[4 + i] = cells->shorts[i], out[6 + i] = cells->halves[i];
  out[8] = cells->most * 2, out[9] = cells->least >> 32;
}
int main() {
  Cells *cells = zeros<Cells>(1);
  int *out = zeros<int>(10);
  k<<<63, 64>>>(cells, out);
  show(out, 1);
  report<<<1, 1>>>(cells, out);
  show(out, 10);
}
