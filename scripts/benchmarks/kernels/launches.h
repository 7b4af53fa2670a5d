// Each function queues one kernel. kernels.hip defines them in HIP, and kernels.cpp in OpenCL.
#pragma once

constexpr int BLOCK = 256;
constexpr int TILE = 16;
constexpr int TRANSPOSE_TILE = 32, TRANSPOSE_ROWS = 8;
constexpr int FILTER_RADIUS = 2, FILTER_WIDTH = 2 * FILTER_RADIUS + 1;
constexpr int BINS = 256, BYTES_PER_THREAD = 64;
constexpr float SOFTENING = 0.01f;
constexpr float RATE = 0.02f, VOLATILITY = 0.3f;

struct alignas(16) Body {
  float x, y, z, mass;
};

struct Vector {
  float x, y, z;
};

struct Particle {
  Vector position, velocity;
  int material;
};

struct Material {
  float drag, bounce;
};

struct World {
  Vector gravity;
  float floor, step;
};

inline int blocks_for(int count, int block = BLOCK) { return (count + block - 1) / block; }

void launch_matrix_product(float *c, const float *a, const float *b, int n);
// Each block sums, scans or sorts its own 2 * BLOCK elements.
void launch_reduction(float *sums, const float *in, int count);
void launch_scan(unsigned *out, const unsigned *in, int count);
void launch_sort(unsigned *out, const unsigned *in, int count);
void launch_stencil(float *out, const float *in, int n);
void set_filter(const float *weights);
void launch_convolution(float *out, const float *in, int n);
void launch_histogram(unsigned *bins, const unsigned char *in, int count);
void launch_transpose(float *out, const float *in, int n);
void launch_n_body(Body *accelerations, const Body *bodies, int count);
void launch_sparse_product(float *y, const int *row_starts, const int *columns, const float *values,
                           const float *x, int rows);
void launch_particles(Particle *out, const Particle *in, const Material *materials, World world,
                      int count);
void launch_options(float *calls, const float *prices, const float *strikes, const float *years,
                    int count);
