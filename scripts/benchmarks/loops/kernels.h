// Kernels as tuned CUDA is written: for warps, shared memory and wide loads, with no thought of a CPU.
#pragma once
#include "loops.h"

#include <hip/hip_fp16.h>

constexpr unsigned ALL = 0xffffffff;

__device__ int global_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ float warp_sum(float x) {
  for (int offset = 16; offset > 0; offset /= 2) x += __shfl_xor_sync(ALL, x, offset);
  return x;
}

__device__ float block_sum(float x) {
  __shared__ float parts[32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  x = warp_sum(x);
  __syncthreads();
  if (lane == 0) parts[warp] = x;
  __syncthreads();
  return warp_sum(lane < blockDim.x / 32 ? parts[lane] : 0);
}

__global__ void softmax(float *out, const float *in, int rows, int columns) {
  int row = global_index() / 32, lane = threadIdx.x % 32;
  if (row >= rows) return;
  const float *x = in + row * columns;
  float *y = out + row * columns, largest = -INFINITY, total = 0;
  for (int i = lane; i < columns; i += 32) largest = fmaxf(largest, x[i]);
  for (int offset = 16; offset > 0; offset /= 2) largest = fmaxf(largest, __shfl_xor_sync(ALL, largest, offset));
  for (int i = lane; i < columns; i += 32) total += y[i] = expf(x[i] - largest);
  float scale = 1 / warp_sum(total);
  for (int i = lane; i < columns; i += 32) y[i] *= scale;
}

__global__ void layer_norm(float *out, const float *in, const float *gain, int columns) {
  const float *x = in + blockIdx.x * columns;
  float total = 0, squares = 0;
  for (int i = threadIdx.x; i < columns; i += blockDim.x) total += x[i], squares += x[i] * x[i];
  float mean = block_sum(total) / columns, scale = rsqrtf(block_sum(squares) / columns - mean * mean + 1e-5f);
  for (int i = threadIdx.x; i < columns; i += blockDim.x) out[blockIdx.x * columns + i] = (x[i] - mean) * scale * gain[i];
}

__global__ void rms_norm(float4 *out, const float4 *in, const float4 *gain, int quads) {
  size_t start = (size_t)(blockIdx.x * blockDim.y + threadIdx.y) * quads;
  float squares = 0;
  for (int i = threadIdx.x; i < quads; i += 32) {
    float4 x = in[start + i];
    squares += x.x * x.x + x.y * x.y + x.z * x.z + x.w * x.w;
  }
  float scale = rsqrtf(warp_sum(squares) / (4 * quads) + 1e-5f);
  for (int i = threadIdx.x; i < quads; i += 32) {
    float4 x = in[start + i], g = gain[i];
    out[start + i] = make_float4(x.x * scale * g.x, x.y * scale * g.y, x.z * scale * g.z, x.w * scale * g.w);
  }
}

__global__ void sum(float *out, const float *in, size_t count) {
  float total = 0;
  for (size_t i = global_index(); i < count; i += gridDim.x * blockDim.x) total += in[i];
  total = block_sum(total);
  if (threadIdx.x == 0) atomicAdd(out, total);
}

// Four lanes share each block of weights.
__global__ void dot_q8(float *out, const Quants8 *matrix, const Quants8 *vector, int blocks) {
  int row = blockIdx.x * blockDim.y + threadIdx.y, word = threadIdx.x % 4 * 2;
  float total = 0;
  for (int at = threadIdx.x / 4; at < blocks; at += 8) {
    const Quants8 &a = matrix[row * blocks + at], &b = vector[at];
    const int *x = (const int *)a.values + word, *y = (const int *)b.values + word;
    total += a.scale * b.scale * __dp4a(x[1], y[1], __dp4a(x[0], y[0], 0));
  }
  total = warp_sum(total);
  if (threadIdx.x == 0) out[row] = total;
}

// Each lane has whole blocks.
__global__ void dot_q4(float *out, const Quants4 *matrix, const Quants8 *vector, int blocks) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  float total = 0;
  for (int at = threadIdx.x; at < blocks; at += 32) {
    const Quants4 &a = matrix[row * blocks + at];
    const int *x = (const int *)a.pairs, *y = (const int *)vector[at].values;
    int dot = 0;
    for (int i = 0; i < 4; i++) dot = __dp4a(x[i] >> 4 & 0x0f0f0f0f, y[i + 4], __dp4a(x[i] & 0x0f0f0f0f, y[i], dot));
    total += a.scale * vector[at].scale * dot;
  }
  total = warp_sum(total);
  if (threadIdx.x == 0) out[row] = total;
}

// 256 threads make 64 x 64 results, each 4 x 4 of them in registers.
__global__ void register_tiles(float *c, const float *a, const float *b, int n) {
  __shared__ float left[16][64], right[16][64];
  int row = threadIdx.x / 16 * 4, column = threadIdx.x % 16 * 4;
  float sums[4][4] = {};
  for (int start = 0; start < n; start += 16) {
    for (int at = threadIdx.x; at < 1024; at += 256) {
      left[at % 16][at / 16] = a[(blockIdx.y * 64 + at / 16) * n + start + at % 16];
      right[at / 64][at % 64] = b[(start + at / 64) * n + blockIdx.x * 64 + at % 64];
    }
    __syncthreads();
    for (int k = 0; k < 16; k++)
      for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) sums[i][j] += left[k][row + i] * right[k][column + j];
    __syncthreads();
  }
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) c[(blockIdx.y * 64 + row + i) * n + blockIdx.x * 64 + column + j] = sums[i][j];
}

__global__ void shared_tiles(float *c, const float *a, const float *b, int n) {
  __shared__ float left[16][16], right[16][16];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y, column = blockIdx.x * 16 + x;
  float total = 0;
  for (int start = 0; start < n; start += 16) {
    left[y][x] = a[row * n + start + x], right[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < 16; k++) total += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * n + column] = total;
}

__global__ void half_axpy(__half2 *out, const __half2 *x, const __half2 *y, int pairs) {
  int i = global_index();
  if (i < pairs) out[i] = __hmax2(__hfma2(__float2half2_rn(0.5f), x[i], y[i]), __float2half2_rn(0));
}

__global__ void saxpy(float4 *out, const float4 *x, const float4 *y, int quads) {
  for (int i = global_index(); i < quads; i += gridDim.x * blockDim.x) {
    float4 a = x[i], b = y[i];
    out[i] = make_float4(2 * a.x + b.x, 2 * a.y + b.y, 2 * a.z + b.z, 2 * a.w + b.w);
  }
}

__global__ void mix_bits(uint32_t *out, const uint32_t *in, int count) {
  int i = global_index();
  if (i >= count) return;
  uint32_t h = in[i];
  for (int round = 0; round < HASH_ROUNDS; round++) {
    h = (h ^ h >> 16) * 0x85ebca6b;
    h = __funnelshift_l(h, h, 13) + round;
  }
  out[i] = h;
}

__global__ void philox(uint32_t *out) {
  uint32_t a = global_index(), b = 1, key = 7;
  for (int round = 0; round < 10; round++) {
    uint32_t low = a * 0xd256d193;
    a = __umulhi(a, 0xd256d193) ^ key ^ b, b = low, key += 0x9e3779b9;
  }
  out[global_index()] = a ^ b;
}

// One lane adds for all that have its key.
__global__ void count_keys(uint32_t *counts, const uint32_t *in, int count) {
  __shared__ uint32_t own[KEYS];
  if (threadIdx.x < KEYS) own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = global_index(); i < count; i += gridDim.x * blockDim.x) {
    uint32_t key = in[i] >> 30, peers = __match_any_sync(ALL, key);
    if (threadIdx.x % 32 == __ffs(peers) - 1) atomicAdd(&own[key], __popc(peers));
  }
  __syncthreads();
  if (threadIdx.x < KEYS && own[threadIdx.x]) atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

__global__ void compact(uint32_t *kept, uint32_t *total, const uint32_t *in) {
  __shared__ uint32_t in_block, start;
  if (threadIdx.x == 0) in_block = 0;
  __syncthreads();
  uint32_t x = in[global_index()], votes = __ballot_sync(ALL, x & 1), lane = threadIdx.x % 32, first = 0;
  if (lane == 0) first = atomicAdd(&in_block, __popc(votes));
  first = __shfl_sync(ALL, first, 0);
  __syncthreads();
  if (threadIdx.x == 0) start = atomicAdd(total, in_block);
  __syncthreads();
  if (x & 1) kept[start + first + __popc(votes & ((1u << lane) - 1))] = x;
}

__device__ uint32_t warp_scan(uint32_t x) {
  for (int offset = 1; offset < 32; offset *= 2) {
    uint32_t below = __shfl_up_sync(ALL, x, offset);
    if (threadIdx.x % 32 >= offset) x += below;
  }
  return x;
}

__global__ void scan(uint32_t *out, const uint32_t *in) {
  __shared__ uint32_t totals[32];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  uint32_t x = warp_scan(in[global_index()]);
  if (lane == 31) totals[warp] = x;
  __syncthreads();
  if (warp == 0) totals[lane] = warp_scan(lane < blockDim.x / 32 ? totals[lane] : 0);
  __syncthreads();
  out[global_index()] = x + (warp > 0 ? totals[warp - 1] : 0);
}

__global__ void scatter(uint32_t *sums, const uint32_t *in, int places) {
  atomicAdd(&sums[in[global_index()] & (places - 1)], global_index());
}

__global__ void histogram(uint32_t *counts, const uchar4 *in, int quads) {
  __shared__ uint32_t own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = global_index(); i < quads; i += gridDim.x * blockDim.x) {
    uchar4 x = in[i];
    atomicAdd(&own[x.x], 1), atomicAdd(&own[x.y], 1), atomicAdd(&own[x.z], 1), atomicAdd(&own[x.w], 1);
  }
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

__global__ void stencil_2d(float *__restrict__ out, const float *__restrict__ in, int n) {
  int x = global_index(), y = blockIdx.y * blockDim.y + threadIdx.y, i = y * n + x;
  if (x > 0 && y > 0 && x < n - 1 && y < n - 1)
    out[i] = 0.6f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}

// Each thread climbs a column, and keeps its neighbours above and below in registers.
__global__ void stencil_3d(float *__restrict__ out, const float *__restrict__ in, int n) {
  int x = global_index(), y = blockIdx.y * blockDim.y + threadIdx.y, i = (n + y) * n + x;
  if (x == 0 || y == 0 || x >= n - 1 || y >= n - 1) return;
  float below = in[i - n * n], here = in[i];
  for (int z = 1; z < n - 1; z++, i += n * n) {
    float above = in[i + n * n];
    out[i] = 0.4f * here + 0.1f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + below + above);
    below = here, here = above;
  }
}

__constant__ float weights[25];

__global__ void convolution(float *out, const float *in, int n) {
  __shared__ float tile[8 + 4][32 + 4];
  int left = blockIdx.x * 32, top = blockIdx.y * 8;
  for (int y = threadIdx.y; y < 12; y += 8)
    for (int x = threadIdx.x; x < 36; x += 32)
      tile[y][x] = in[min(max(top + y - 2, 0), n - 1) * n + min(max(left + x - 2, 0), n - 1)];
  __syncthreads();
  float total = 0;
  for (int j = 0; j < 5; j++)
    for (int i = 0; i < 5; i++) total += weights[5 * j + i] * tile[threadIdx.y + j][threadIdx.x + i];
  out[(top + threadIdx.y) * n + left + threadIdx.x] = total;
}

__global__ void sparse_by_warps(float *out, const int *starts, const int *columns, const float *values, const float *x) {
  int row = global_index() / 32, lane = global_index() % 32;
  float total = 0;
  for (int at = starts[row] + lane; at < starts[row + 1]; at += 32) total += values[at] * __ldg(&x[columns[at]]);
  for (int offset = 16; offset > 0; offset /= 2) total += __shfl_down_sync(ALL, total, offset);
  if (lane == 0) out[row] = total;
}

__global__ void sparse_by_threads(float *out, const int *starts, const int *columns, const float *values, const float *x) {
  int row = global_index();
  float total = 0;
  for (int at = starts[row]; at < starts[row + 1]; at++) total += values[at] * x[columns[at]];
  out[row] = total;
}

__device__ float normal(float d) {
  float k = 1 / (1 + 0.2316419f * fabsf(d));
  float series = k * (0.3193815f + k * (-0.3565638f + k * (1.781478f + k * (-1.821256f + k * 1.330274f))));
  float tail = 0.3989423f * __expf(-0.5f * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

__global__ void options(float *out, const float *in) {
  int i = global_index();
  float price = 20 + 10 * in[i], years = 2 + in[i], spread = 0.3f * sqrtf(years);
  float d = (__logf(price / 20) + 0.065f * years) / spread;
  out[i] = price * normal(d) - 20 * __expf(-0.02f * years) * normal(d - spread);
}

__global__ void gelu(float *out, const float *in) {
  float x = 4 * in[global_index()];
  out[global_index()] = 0.5f * x * (1 + tanhf(0.7978846f * (x + 0.044715f * x * x * x)));
}

__global__ void waves(double *out, const double *in) {
  double x = in[global_index()];
  out[global_index()] = exp(-x) * sin(9 * x) + log(2 + x);
}

__global__ void mandelbrot(uint32_t *out, int n) {
  int x = global_index(), y = blockIdx.y * blockDim.y + threadIdx.y, steps = 0;
  float a = 3.f * x / n - 2, b = 3.f * y / n - 1.5f, re = 0, im = 0;
  for (; steps < ESCAPE_LIMIT && re * re + im * im < 4; steps++) {
    float next = re * re - im * im + a;
    im = 2 * re * im + b, re = next;
  }
  out[y * n + x] = steps;
}

__global__ void search(uint32_t *out, const uint32_t *sorted, int size, const uint32_t *in) {
  int low = 0, high = size;
  uint32_t key = in[global_index()];
  while (low < high) {
    int middle = (low + high) / 2;
    if (sorted[middle] < key) low = middle + 1;
    else high = middle;
  }
  out[global_index()] = low;
}

__global__ void n_body(float4 *out, const float4 *bodies, int count) {
  __shared__ float4 tile[256];
  float4 p = bodies[global_index()], a = make_float4(0, 0, 0, 0);
  for (int start = 0; start < count; start += 256) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < 256; j++) {
      float dx = tile[j].x - p.x, dy = tile[j].y - p.y, dz = tile[j].z - p.z;
      float near = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f), pull = tile[j].w * near * near * near;
      a.x += dx * pull, a.y += dy * pull, a.z += dz * pull;
    }
    __syncthreads();
  }
  out[global_index()] = a;
}

__global__ void transpose(float *out, const float *in, int n) {
  __shared__ float tile[32][33];
  int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
  for (int y = threadIdx.y; y < 32; y += 8) tile[y][x] = in[(top + y) * n + left + x];
  __syncthreads();
  for (int y = threadIdx.y; y < 32; y += 8) out[(left + y) * n + top + x] = tile[x][y];
}
