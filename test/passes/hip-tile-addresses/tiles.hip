// Tiles whose addresses have an index, a pointer or a Boolean at their root give the host's answer.
//
// RUN: hipcc -O3 %s -o %t
// The pass has had work if the module numbers its specialisation constant.
// RUN: %python -c 'import pathlib, sys; sys.exit(b"\1\0\0\0\2\0SH" not in pathlib.Path(sys.argv[1]).read_bytes())' %t
// RUN: %pocl %t
// RUN: %intel %t
#include <hip/hip_runtime.h>

constexpr int SIDE = 8, STEPS = 3;

__host__ __device__ unsigned cell(int step, int y, int x) { return (step * 64 + y * SIDE + x + 1) * 2654435761u; }

__global__ void tiles(unsigned *out, int steps) {
  __shared__ unsigned square[SIDE][SIDE];
  extern __shared__ unsigned flat[];
  int x = threadIdx.x, y = threadIdx.y;
  unsigned sum = 0;
  for (int step = 0; step < steps; step++) {
    square[y][x] = cell(step, y, x);
    flat[y * SIDE + x] = ~cell(step, y, x);
    __syncthreads();
    for (int k = 0; k < SIDE; k++)
      sum = sum * 3 + square[y][k] * square[k][x] + square[x > y][k];
    __syncthreads();
    for (int k = 0; k < SIDE; k++) sum = sum * 5 + flat[k * SIDE + x];
    __syncthreads();
  }
  out[y * SIDE + x] = sum;
}

int main() {
  unsigned *out;
  if (hipMallocManaged(&out, SIDE * SIDE * sizeof *out)) return 1;
  tiles<<<1, dim3(SIDE, SIDE), SIDE * SIDE * sizeof *out>>>(out, STEPS);
  if (hipGetLastError() || hipDeviceSynchronize()) return 1;
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++) {
      unsigned sum = 0;
      for (int step = 0; step < STEPS; step++) {
        for (int k = 0; k < SIDE; k++)
          sum = sum * 3 + cell(step, y, k) * cell(step, k, x) + cell(step, x > y, k);
        for (int k = 0; k < SIDE; k++) sum = sum * 5 + ~cell(step, k, x);
      }
      if (out[y * SIDE + x] != sum) return 2;
    }
}
