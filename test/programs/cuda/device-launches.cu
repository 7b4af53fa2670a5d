// Kernels that launch kernels, and copy between them.
// EXCLUDE: contract=chipstar
// FLAGS: -rdc=true
#include "show.h"

struct Range {
  char step;
  double scale;
  int *first;
};

template <int offset> __global__ void spread(Range range, bool negates) {
  extern __shared__ int own[];
  own[threadIdx.x] = threadIdx.x * range.step + offset;
  __syncthreads();
  range.first[threadIdx.x] = own[blockDim.x - 1 - threadIdx.x] * range.scale * (negates ? -1 : 1);
}

__global__ void tree(int *nodes, int depth) {
  atomicAdd(nodes + depth, 1);
  if (depth < 3) tree<<<1, 2>>>(nodes, depth + 1);
}

__global__ void append(int *x, int digit) { *x = *x * 10 + digit; }

__global__ void parent(int *out) {
  append<<<1, 1, 0, cudaStreamTailLaunch>>>(out, 3);
  append<<<1, 1>>>(out, 1);
  append<<<1, 1>>>(out, 2);
  cudaMemcpyAsync(out + 1, out, sizeof *out, cudaMemcpyDeviceToDevice);
  spread<5><<<1, 4, 16>>>({3, 2.0, out + 5}, true);
  append<<<1, 2000>>>(out, 9);
  out[3] = cudaGetLastError() != cudaSuccess;
  out[4] = cudaGetLastError();
}

int main() {
  int *nodes = zeros<int>(4), *out = zeros<int>(9);
  tree<<<3, 1>>>(nodes, 0);
  show("tree", nodes, 4);
  parent<<<1, 1>>>(out);
  show("parent", out, 9);
}
