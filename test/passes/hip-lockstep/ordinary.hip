// Kernels whose lanes keep to their own memory, or synchronise properly, get no wait and no yield.
//
// RUN: hipcc -O2 -Rpass=hip --offload-device-only -c %s -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='wait here' --implicit-check-not='get a turn'
// RUN: hipcc -O0 -Rpass=hip --offload-device-only -c %s -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='wait here' --implicit-check-not='get a turn'
// RUN: hipcc -O2 -Rpass=hip --offload-device-only -c %S/../../../scripts/benchmarks/kernels/kernels.hip -o %t 2>&1 \
// RUN:   | not grep -E 'wait here|get a turn|rewritten'

#define GLOBAL_X (blockIdx.x * blockDim.x + threadIdx.x)
#define GLOBAL_Y (blockIdx.y * blockDim.y + threadIdx.y)

// CHECK: ordinary.hip:[[#@LINE+3]]:{{.*}}lanes of a warp wait here
__global__ void control(int *data) {
  int next = data[GLOBAL_X + 1];
  data[GLOBAL_X] = next;
}

__global__ void in_place(float *y, const float *x, float a, int n) {
  for (int i = GLOBAL_X; i < n; i += gridDim.x * blockDim.x) y[i] += a * x[i];
}

__global__ void in_one_block(float *y, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) y[i] *= 2;
}

__global__ void accumulate(float *c, const float *a, const float *b, int n, int pitch) {
  int row = GLOBAL_Y, column = GLOBAL_X;
  if (row < n && column < n)
    for (int k = 0; k < n; k++) c[row * pitch + column] += a[row * pitch + k] * b[k * pitch + column];
}

__global__ void own_row(float *rows, int length, int pitch) {
  float *row = rows + GLOBAL_X * pitch;
  for (int j = 1; j < length; j++) row[j] += row[j - 1];
}

__global__ void interleaved(float3 *points, float *planes, int n) {
  int i = GLOBAL_X;
  points[i].x += points[i].y, points[i].z -= points[i].x;
  planes[i] += planes[i + n], planes[i + 2 * n] = planes[i];
}

__global__ void scatter(float *y, const int *starts, const int *targets) {
  for (int e = starts[GLOBAL_X]; e < starts[GLOBAL_X + 1]; e++) y[targets[e]] += 1;
}

__global__ void relax(int *distance, const int *to, bool *again) {
  int i = GLOBAL_X;
  if (distance[i] + 1 < distance[to[i]]) atomicMin(&distance[to[i]], distance[i] + 1), *again = true;
}

__global__ void scratch(int *out, const int *in, int n) {
  __shared__ int by_row[64][8], by_column[8 * 64];
  int t = threadIdx.x;
  for (int j = 0; j < 8; j++) by_row[t][j] = by_column[j * 64 + t] = 0;
  for (int i = 0; i < n; i++) by_row[t][in[i + t]]++, by_column[in[i + t] * 64 + t] += i;
  out[GLOBAL_X] = by_row[t][n] + by_column[n * 64 + t];
}

__global__ void halo(float *out, const float *in) {
  __shared__ float line[128 + 2 * 3];
  int t = threadIdx.x, i = GLOBAL_X;
  line[t + 3] = in[i];
  if (t < 3) line[t] = in[i - 3], line[t + 128 + 3] = in[i + 128];
  __syncthreads();
  out[i] = line[t] + line[t + 6];
}

__global__ void flat_tile(float *out, const float *in, int n) {
  __shared__ float tile[16 * 16];
  int own = threadIdx.y * 16 + threadIdx.x;
  tile[own] = in[GLOBAL_Y * n + GLOBAL_X];
  for (int i = 0; i < n; i++) tile[own] *= in[i];
  __syncthreads();
  out[GLOBAL_Y * n + GLOBAL_X] = tile[255 - own];
}

__global__ void synchronised(int *out) {
  __shared__ int part[256];
  int t = threadIdx.x;
  part[t] = t;
  __syncthreads();
  if (t < 32)
    for (int step = 16; step > 0; step /= 2) {
      int other = part[t + step];
      __syncwarp();
      part[t] += other;
      __syncwarp();
    }
  if (t == 0) out[blockIdx.x] += part[0];
}

__global__ void leaders(float *sums, const float *in) {
  float sum = in[GLOBAL_X];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  if (threadIdx.x % 32 == 0) sums[blockIdx.x * 8 + threadIdx.x / 32] += sum;
}

__global__ void compact(int *out, int *count, const int *in, int n) {
  for (int i = GLOBAL_X; i < n; i += gridDim.x * blockDim.x)
    if (in[i]) out[atomicAdd(count, 1)] = i;
}

__global__ void lock_free(float *greatest, unsigned *wrapping, int *table, int *next, int n) {
  int *word = (int *)greatest, seen = *word, expected;
  do {
    expected = seen;
    seen = atomicCAS(word, expected, __float_as_int(fmaxf(GLOBAL_X, __int_as_float(expected))));
  } while (seen != expected);
  atomicInc(wrapping, 100);
  for (int job; (job = atomicAdd(next, 1)) < n;)
    for (int slot = job * 7 % n; atomicCAS(&table[slot], 0, job) != 0;) slot = (slot + 1) % n;
}

__global__ void search(const int *keys, const volatile int *stop, int *out, int n) {
  for (int i = GLOBAL_X; i < n && !*stop; i += 4096) out[i] = keys[i];
}

__global__ void halo_in_rows(float *out, const float *in, int n) {
  __shared__ float tile[18][18], turned[32][33];
  int x = threadIdx.x, y = threadIdx.y, i = GLOBAL_Y * n + GLOBAL_X;
  tile[y + 1][x + 1] = in[i];
  if (x == 15) tile[y + 1][17] = in[i + 1];
  if (y == 15) tile[17][x + 1] = in[i + n];
  for (int j = 0; j < 32; j += 16) turned[y + j][x] = 2 * in[i + j * n];
  __syncthreads();
  out[i] = tile[y][x] + turned[x][y];
}

__global__ void insert(unsigned *table, int *tries, int n) {
  for (int i = 0; i < n; i++) atomicCAS(tries, 0, 1);
  for (unsigned slot = GLOBAL_X * 7 & 1023;; slot = (slot + 1) & 1023) {
    unsigned before = atomicCAS(&table[slot], 0, n);
    if (before == 0 || before == n) return;
  }
}
