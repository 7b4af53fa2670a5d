// The benchmark kernels in HIP, for hipcc or nvcc. kernels.cl has the same in OpenCL C.
#include "../api/hip.h"
#include "cases.h"

__global__ void matrix_product(float *c, const float *a, const float *b, int n) {
  __shared__ float tile_a[TILE][TILE], tile_b[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y;
  int column = blockIdx.x * TILE + tx, row = blockIdx.y * TILE + ty;
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    tile_a[ty][tx] = a[row * n + start + tx];
    tile_b[ty][tx] = b[(start + ty) * n + column];
    __syncthreads();
    for (int k = 0; k < TILE; k++) sum += tile_a[ty][k] * tile_b[k][tx];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

void launch_matrix_product(float *c, const float *a, const float *b, int n) {
  matrix_product<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(c, a, b, n);
}

__global__ void reduction(float *sums, const float *in, int count) {
  extern __shared__ float partial[];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x * 2 + t;
  float sum = i < count ? in[i] : 0;
  if (i + blockDim.x < count) sum += in[i + blockDim.x];
  partial[t] = sum;
  __syncthreads();
  for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
    if (t < stride) partial[t] += partial[t + stride];
    __syncthreads();
  }
  if (t == 0) sums[blockIdx.x] = partial[0];
}

void launch_reduction(float *sums, const float *in, int count) {
  reduction<<<blocks_for(count, 2 * BLOCK), BLOCK, BLOCK * sizeof(float)>>>(sums, in, count);
}

__global__ void scan(unsigned *out, const unsigned *in) {
  __shared__ unsigned sums[2 * BLOCK];
  int t = threadIdx.x, start = blockIdx.x * 2 * BLOCK;
  sums[t] = in[start + t];
  sums[BLOCK + t] = in[start + BLOCK + t];
  for (int stride = 1; stride <= BLOCK; stride *= 2) {
    __syncthreads();
    int i = (t + 1) * 2 * stride - 1;
    if (i < 2 * BLOCK) sums[i] += sums[i - stride];
  }
  for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
    __syncthreads();
    int i = (t + 1) * 2 * stride - 1;
    if (i + stride < 2 * BLOCK) sums[i + stride] += sums[i];
  }
  __syncthreads();
  out[start + t] = sums[t];
  out[start + BLOCK + t] = sums[BLOCK + t];
}

void launch_scan(unsigned *out, const unsigned *in, int count) {
  scan<<<count / (2 * BLOCK), BLOCK>>>(out, in);
}

__device__ void put_in_order(unsigned &first, unsigned &second, bool ascending) {
  unsigned a = first, b = second;
  if ((a > b) == ascending) {
    first = b;
    second = a;
  }
}

__global__ void bitonic_sort(unsigned *out, const unsigned *in) {
  __shared__ unsigned keys[2 * BLOCK];
  int t = threadIdx.x, start = blockIdx.x * 2 * BLOCK;
  keys[t] = in[start + t];
  keys[BLOCK + t] = in[start + BLOCK + t];
  for (int size = 2; size <= 2 * BLOCK; size *= 2) {
    bool ascending = (t & size / 2) == 0;
    for (int stride = size / 2; stride > 0; stride /= 2) {
      __syncthreads();
      int i = 2 * t - (t & (stride - 1));
      put_in_order(keys[i], keys[i + stride], ascending);
    }
  }
  __syncthreads();
  out[start + t] = keys[t];
  out[start + BLOCK + t] = keys[BLOCK + t];
}

void launch_sort(unsigned *out, const unsigned *in, int count) {
  bitonic_sort<<<count / (2 * BLOCK), BLOCK>>>(out, in);
}

__global__ void stencil(float *__restrict__ out, const float *__restrict__ in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  int i = y * n + x;
  out[i] = 0.5f * in[i] + 0.125f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}

void launch_stencil(float *out, const float *in, int n) {
  stencil<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(out, in, n);
}

__constant__ float filter[FILTER_WIDTH * FILTER_WIDTH];

__global__ void convolution(float *out, const float *in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int dy = 0; dy < FILTER_WIDTH; dy++)
    for (int dx = 0; dx < FILTER_WIDTH; dx++) {
      int row = min(max(y + dy - FILTER_RADIUS, 0), n - 1);
      int column = min(max(x + dx - FILTER_RADIUS, 0), n - 1);
      sum += filter[dy * FILTER_WIDTH + dx] * in[row * n + column];
    }
  out[y * n + x] = sum;
}

void set_filter(const float *weights) { check(hipMemcpyToSymbol(filter, weights, sizeof filter)); }

void launch_convolution(float *out, const float *in, int n) {
  convolution<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(out, in, n);
}

__global__ void histogram(unsigned *bins, const unsigned char *in, int count) {
  __shared__ unsigned block_bins[BINS];
  for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x) block_bins[bin] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    atomicAdd(&block_bins[in[i]], 1u);
  __syncthreads();
  for (int bin = threadIdx.x; bin < BINS; bin += blockDim.x) atomicAdd(&bins[bin], block_bins[bin]);
}

void launch_histogram(unsigned *bins, const unsigned char *in, int count) {
  histogram<<<blocks_for(count, BLOCK * BYTES_PER_THREAD), BLOCK>>>(bins, in, count);
}

__global__ void transpose(float *out, const float *in, int n) {
  __shared__ float tile[TRANSPOSE_TILE][TRANSPOSE_TILE + 1];
  int tx = threadIdx.x, ty = threadIdx.y;
  int left = blockIdx.x * TRANSPOSE_TILE, top = blockIdx.y * TRANSPOSE_TILE;
  for (int j = 0; j < TRANSPOSE_TILE; j += TRANSPOSE_ROWS)
    tile[ty + j][tx] = in[(top + ty + j) * n + left + tx];
  __syncthreads();
  for (int j = 0; j < TRANSPOSE_TILE; j += TRANSPOSE_ROWS)
    out[(left + ty + j) * n + top + tx] = tile[tx][ty + j];
}

void launch_transpose(float *out, const float *in, int n) {
  dim3 grid(n / TRANSPOSE_TILE, n / TRANSPOSE_TILE), block(TRANSPOSE_TILE, TRANSPOSE_ROWS);
  transpose<<<grid, block>>>(out, in, n);
}

__device__ float3 attract(float3 total, float4 self, float4 other) {
  float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
  float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + SOFTENING);
  float pull = other.w * inverse * inverse * inverse;
  return make_float3(total.x + dx * pull, total.y + dy * pull, total.z + dz * pull);
}

__global__ void n_body(float4 *accelerations, const float4 *bodies, int count) {
  __shared__ float4 tile[BLOCK];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  float4 self = bodies[i];
  float3 total = make_float3(0, 0, 0);
  for (int start = 0; start < count; start += BLOCK) {
    tile[t] = bodies[start + t];
    __syncthreads();
    for (int j = 0; j < BLOCK; j++) total = attract(total, self, tile[j]);
    __syncthreads();
  }
  accelerations[i] = make_float4(total.x, total.y, total.z, 0);
}

void launch_n_body(Body *accelerations, const Body *bodies, int count) {
  n_body<<<count / BLOCK, BLOCK>>>((float4 *)accelerations, (const float4 *)bodies, count);
}

__global__ void sparse_product(float *y, const int *row_starts, const int *columns,
                               const float *values, const float *x, int rows) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int i = row_starts[row]; i < row_starts[row + 1]; i++) sum += values[i] * x[columns[i]];
  y[row] = sum;
}

void launch_sparse_product(float *y, const int *row_starts, const int *columns, const float *values,
                           const float *x, int rows) {
  sparse_product<<<blocks_for(rows), BLOCK>>>(y, row_starts, columns, values, x, rows);
}

template <class T> struct View {
  T *data;
  int size;
  __device__ T &operator[](int i) const { return data[i]; }
};

__device__ Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
__device__ Vector operator*(Vector a, float s) { return {a.x * s, a.y * s, a.z * s}; }

template <class Function> __global__ void for_each(int count, Function function) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) function(i);
}

void launch_particles(Particle *out, const Particle *in, const Material *materials, World world,
                      int count) {
  View<Particle> next{out, count};
  View<const Particle> current{in, count};
  for_each<<<blocks_for(count), BLOCK>>>(next.size, [=] __device__(int i) {
    Particle particle = current[i];
    const Material &material = materials[particle.material];
    particle.velocity = (particle.velocity + world.gravity * world.step) * material.drag;
    particle.position = particle.position + particle.velocity * world.step;
    if (current[i].position.z < world.floor) particle.velocity.z *= -material.bounce;
    next[i] = particle;
  });
}

__device__ float normal_distribution(float d) {
  float k = 1 / (1 + 0.2316419f * fabsf(d));
  float series = k * (0.31938153f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302744f))));
  float tail = 0.39894228f * expf(-0.5f * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

__global__ void options(float *calls, const float *prices, const float *strikes, const float *years,
                        int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  float price = prices[i], strike = strikes[i], time = years[i], spread = VOLATILITY * sqrtf(time);
  float d = (logf(price / strike) + (RATE + 0.5f * VOLATILITY * VOLATILITY) * time) / spread;
  calls[i] = price * normal_distribution(d) - strike * expf(-RATE * time) * normal_distribution(d - spread);
}

void launch_options(float *calls, const float *prices, const float *strikes, const float *years,
                    int count) {
  options<<<blocks_for(count), BLOCK>>>(calls, prices, strikes, years, count);
}

int main(int count, char **arguments) { return run_cases(count, arguments); }
