// Launches the kernels of kernels.cl, which it reads from the current folder.
#include "../api/opencl.h"
#include "cases.h"

void launch_matrix_product(float *c, const float *a, const float *b, int n) {
  static Kernel kernel("matrix_product");
  kernel({n / TILE, n / TILE}, {TILE, TILE}, c, a, b, n);
}

void launch_reduction(float *sums, const float *in, int count) {
  static Kernel kernel("reduction");
  kernel(blocks_for(count, 2 * BLOCK), BLOCK, sums, in, count, LocalBytes{BLOCK * sizeof(float)});
}

void launch_scan(unsigned *out, const unsigned *in, int count) {
  static Kernel kernel("scan");
  kernel(count / (2 * BLOCK), BLOCK, out, in);
}

void launch_sort(unsigned *out, const unsigned *in, int count) {
  static Kernel kernel("bitonic_sort");
  kernel(count / (2 * BLOCK), BLOCK, out, in);
}

void launch_stencil(float *out, const float *in, int n) {
  static Kernel kernel("stencil");
  kernel({n / 32, n / 8}, {32, 8}, out, in, n);
}

static void *filter;

void set_filter(const float *weights) {
  size_t bytes = FILTER_WIDTH * FILTER_WIDTH * sizeof(float);
  filter = allocate(bytes);
  upload(filter, weights, bytes);
}

void launch_convolution(float *out, const float *in, int n) {
  static Kernel kernel("convolution");
  kernel({n / 32, n / 8}, {32, 8}, out, in, n, filter);
}

void launch_histogram(unsigned *bins, const unsigned char *in, int count) {
  static Kernel kernel("histogram");
  kernel(blocks_for(count, BLOCK * BYTES_PER_THREAD), BLOCK, bins, in, count);
}

void launch_transpose(float *out, const float *in, int n) {
  static Kernel kernel("transpose");
  kernel({n / TRANSPOSE_TILE, n / TRANSPOSE_TILE}, {TRANSPOSE_TILE, TRANSPOSE_ROWS}, out, in, n);
}

void launch_n_body(Body *accelerations, const Body *bodies, int count) {
  static Kernel kernel("n_body");
  kernel(count / BLOCK, BLOCK, accelerations, bodies, count);
}

void launch_sparse_product(float *y, const int *row_starts, const int *columns, const float *values,
                           const float *x, int rows) {
  static Kernel kernel("sparse_product");
  kernel(blocks_for(rows), BLOCK, y, row_starts, columns, values, x, rows);
}

void launch_particles(Particle *out, const Particle *in, const Material *materials, World world,
                      int count) {
  static Kernel kernel("particles");
  kernel(blocks_for(count), BLOCK, out, in, materials, world, count);
}

void launch_options(float *calls, const float *prices, const float *strikes, const float *years,
                    int count) {
  static Kernel kernel("options");
  kernel(blocks_for(count), BLOCK, calls, prices, strikes, years, count);
}

int main(int count, char **arguments) {
  open_device("kernels.cl");
  return run_cases(count, arguments);
}
