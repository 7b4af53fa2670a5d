// The kernels of kernels.hip in OpenCL C. The constants and structures are those of launches.h.
#define BLOCK 256
#define TILE 16
#define TRANSPOSE_TILE 32
#define TRANSPOSE_ROWS 8
#define FILTER_RADIUS 2
#define FILTER_WIDTH 5
#define BINS 256
#define SOFTENING 0.01f
#define RATE 0.02f
#define VOLATILITY 0.3f

typedef struct { float x, y, z; } Vector;
typedef struct { Vector position, velocity; int material; } Particle;
typedef struct { float drag, bounce; } Material;
typedef struct { Vector gravity; float floor, step; } World;

kernel void matrix_product(global float *c, global const float *a, global const float *b, int n) {
  local float tile_a[TILE][TILE], tile_b[TILE][TILE];
  int tx = get_local_id(0), ty = get_local_id(1);
  int column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += TILE) {
    tile_a[ty][tx] = a[row * n + start + tx];
    tile_b[ty][tx] = b[(start + ty) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TILE; k++) sum += tile_a[ty][k] * tile_b[k][tx];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}

kernel void reduction(global float *sums, global const float *in, int count, local float *partial) {
  uint size = get_local_size(0);
  int t = get_local_id(0), i = get_group_id(0) * size * 2 + t;
  float sum = i < count ? in[i] : 0;
  if (i + size < count) sum += in[i + size];
  partial[t] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int stride = size / 2; stride > 0; stride /= 2) {
    if (t < stride) partial[t] += partial[t + stride];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0) sums[get_group_id(0)] = partial[0];
}

kernel void scan(global uint *out, global const uint *in) {
  local uint sums[2 * BLOCK];
  int t = get_local_id(0), start = get_group_id(0) * 2 * BLOCK;
  sums[t] = in[start + t];
  sums[BLOCK + t] = in[start + BLOCK + t];
  for (int stride = 1; stride <= BLOCK; stride *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int i = (t + 1) * 2 * stride - 1;
    if (i < 2 * BLOCK) sums[i] += sums[i - stride];
  }
  for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int i = (t + 1) * 2 * stride - 1;
    if (i + stride < 2 * BLOCK) sums[i + stride] += sums[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[start + t] = sums[t];
  out[start + BLOCK + t] = sums[BLOCK + t];
}

static void put_in_order(local uint *first, local uint *second, bool ascending) {
  uint a = *first, b = *second;
  if ((a > b) == ascending) {
    *first = b;
    *second = a;
  }
}

kernel void bitonic_sort(global uint *out, global const uint *in) {
  local uint keys[2 * BLOCK];
  int t = get_local_id(0), start = get_group_id(0) * 2 * BLOCK;
  keys[t] = in[start + t];
  keys[BLOCK + t] = in[start + BLOCK + t];
  for (int size = 2; size <= 2 * BLOCK; size *= 2) {
    bool ascending = (t & size / 2) == 0;
    for (int stride = size / 2; stride > 0; stride /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      int i = 2 * t - (t & (stride - 1));
      put_in_order(&keys[i], &keys[i + stride], ascending);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[start + t] = keys[t];
  out[start + BLOCK + t] = keys[BLOCK + t];
}

kernel void stencil(global float *restrict out, global const float *restrict in, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  int i = y * n + x;
  out[i] = 0.5f * in[i] + 0.125f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}

kernel void convolution(global float *out, global const float *in, int n, constant float *filter) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int dy = 0; dy < FILTER_WIDTH; dy++)
    for (int dx = 0; dx < FILTER_WIDTH; dx++) {
      int row = min(max(y + dy - FILTER_RADIUS, 0), n - 1);
      int column = min(max(x + dx - FILTER_RADIUS, 0), n - 1);
      sum += filter[dy * FILTER_WIDTH + dx] * in[row * n + column];
    }
  out[y * n + x] = sum;
}

kernel void histogram(global uint *bins, global const uchar *in, int count) {
  local uint block_bins[BINS];
  int t = get_local_id(0), size = get_local_size(0);
  for (int bin = t; bin < BINS; bin += size) block_bins[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < count; i += get_global_size(0)) atomic_add(&block_bins[in[i]], 1u);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = t; bin < BINS; bin += size) atomic_add(&bins[bin], block_bins[bin]);
}

kernel void transpose(global float *out, global const float *in, int n) {
  local float tile[TRANSPOSE_TILE][TRANSPOSE_TILE + 1];
  int tx = get_local_id(0), ty = get_local_id(1);
  int left = get_group_id(0) * TRANSPOSE_TILE, top = get_group_id(1) * TRANSPOSE_TILE;
  for (int j = 0; j < TRANSPOSE_TILE; j += TRANSPOSE_ROWS)
    tile[ty + j][tx] = in[(top + ty + j) * n + left + tx];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int j = 0; j < TRANSPOSE_TILE; j += TRANSPOSE_ROWS)
    out[(left + ty + j) * n + top + tx] = tile[tx][ty + j];
}

static Vector attract(Vector total, float4 self, float4 other) {
  float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
  float inverse = rsqrt(dx * dx + dy * dy + dz * dz + SOFTENING);
  float pull = other.w * inverse * inverse * inverse;
  return (Vector){total.x + dx * pull, total.y + dy * pull, total.z + dz * pull};
}

kernel void n_body(global float4 *accelerations, global const float4 *bodies, int count) {
  local float4 tile[BLOCK];
  int t = get_local_id(0), i = get_global_id(0);
  float4 self = bodies[i];
  Vector total = {0, 0, 0};
  for (int start = 0; start < count; start += BLOCK) {
    tile[t] = bodies[start + t];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < BLOCK; j++) total = attract(total, self, tile[j]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  accelerations[i] = (float4)(total.x, total.y, total.z, 0);
}

kernel void sparse_product(global float *y, global const int *row_starts, global const int *columns,
                           global const float *values, global const float *x, int rows) {
  int row = get_global_id(0);
  if (row >= rows) return;
  float sum = 0;
  for (int i = row_starts[row]; i < row_starts[row + 1]; i++) sum += values[i] * x[columns[i]];
  y[row] = sum;
}

static Vector add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vector scale(Vector a, float s) { return (Vector){a.x * s, a.y * s, a.z * s}; }

kernel void particles(global Particle *next, global const Particle *current,
                      global const Material *materials, World world, int count) {
  int i = get_global_id(0);
  if (i >= count) return;
  Particle particle = current[i];
  global const Material *material = &materials[particle.material];
  particle.velocity = scale(add(particle.velocity, scale(world.gravity, world.step)), material->drag);
  particle.position = add(particle.position, scale(particle.velocity, world.step));
  if (current[i].position.z < world.floor) particle.velocity.z *= -material->bounce;
  next[i] = particle;
}

static float normal_distribution(float d) {
  float k = 1 / (1 + 0.2316419f * fabs(d));
  float series = k * (0.31938153f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302744f))));
  float tail = 0.39894228f * exp(-0.5f * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

kernel void options(global float *calls, global const float *prices, global const float *strikes,
                    global const float *years, int count) {
  int i = get_global_id(0);
  if (i >= count) return;
  float price = prices[i], strike = strikes[i], time = years[i], spread = VOLATILITY * sqrt(time);
  float d = (log(price / strike) + (RATE + 0.5f * VOLATILITY * VOLATILITY) * time) / spread;
  calls[i] = price * normal_distribution(d) - strike * exp(-RATE * time) * normal_distribution(d - spread);
}
