// WMMA in each type, shape and layout, against plain loops.
// EXCLUDE: contract=chipstar
// llvmpipe has too little shared memory for the fragments of `double`.
// EXCLUDE: rusticl zink
#include "show.h"
#include <cuda_bf16.h>
#include <mma.h>
#include <type_traits>
using namespace nvcuda::wmma;

template <int m, int n, int k, class Factor, class Sum, class LayoutA, class LayoutB>
__global__ void multiply(int *wrong) {
  typedef std::conditional_t<std::is_same_v<Factor, precision::tf32>, float, Factor> Stored;
  constexpr int stride = 32;
  __shared__ __align__(32) Stored a[stride * stride], b[stride * stride];
  __shared__ __align__(32) Sum c[stride * stride], d[stride * stride];
  for (int i = threadIdx.x; i < stride * stride; i += warpSize)
    a[i] = float(i * 7 % 5), b[i] = float(i * 3 % 7), c[i] = float(i % 11 - 5);
  __syncthreads();
  fragment<matrix_a, m, n, k, Factor, LayoutA> first;
  fragment<matrix_b, m, n, k, Factor, LayoutB> second;
  fragment<accumulator, m, n, k, Sum> sum;
  load_matrix_sync(first, a, stride);
  load_matrix_sync(second, b, stride);
  load_matrix_sync(sum, c, stride, mem_col_major);
  mma_sync(sum, first, second, sum);
  store_matrix_sync(d, sum, stride, mem_row_major);
  __syncthreads();
  auto at = [](bool by_rows, int row, int column) { return by_rows ? row * stride + column : column * stride + row; };
  for (int i = threadIdx.x; i < m * n; i += warpSize) {
    float wanted = c[at(false, i / n, i % n)];
    for (int step = 0; step < k; step++)
      wanted += float(a[at(std::is_same_v<LayoutA, row_major>, i / n, step)]) *
                float(b[at(std::is_same_v<LayoutB, row_major>, step, i % n)]);
    atomicAdd(wrong + (float(d[at(true, i / n, i % n)]) != wanted), 1);
  }
}

template <int m, int n, int k, class... Types> void check(const char *name) {
  int *counts = zeros<int>(2);
  multiply<m, n, k, Types...><<<1, 32>>>(counts);
  show(name, counts, 2);
}

int main() {
  check<16, 16, 16, half, float, row_major, col_major>("half");
  check<32, 8, 16, half, half, col_major, row_major>("half sums");
  check<8, 32, 16, __nv_bfloat16, float, row_major, row_major>("bfloat16");
  check<16, 16, 16, unsigned char, int, col_major, col_major>("bytes");
  check<16, 16, 8, precision::tf32, float, row_major, col_major>("tf32");
  check<8, 8, 4, double, double, row_major, col_major>("double");
}
