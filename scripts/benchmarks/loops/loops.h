// The jobs of loops.hip as plain OpenMP loops, and the data that both share.
#pragma once
#include <cstdint>

// 32 quantised weights and their scale.
struct Quants8 {
  float scale;
  int8_t values[32];
};
struct Quants4 {
  float scale;
  uint8_t pairs[16]; // Weight i is in the low half of pair i, and weight i + 16 in the high half.
};

constexpr int KEYS = 64, HASH_ROUNDS = 8, ESCAPE_LIMIT = 256;

namespace loops {
void softmax(float *out, const float *in, int rows, int columns);
void layer_norm(float *out, const float *in, const float *gain, int rows, int columns);
void rms_norm(float *out, const float *in, const float *gain, int rows, int columns);
void sum(float *out, const float *in, int count);
void dot_q8(float *out, const Quants8 *matrix, const Quants8 *vector, int rows, int blocks);
void dot_q4(float *out, const Quants4 *matrix, const Quants8 *vector, int rows, int blocks);
void matrix_product(float *c, const float *a, const float *b, int n);
void half_axpy(uint16_t *out, const uint16_t *x, const uint16_t *y, int count);
void saxpy(float *out, const float *x, const float *y, int count);
void mix_bits(uint32_t *out, const uint32_t *in, int count);
void philox(uint32_t *out, int count);
void count_keys(uint32_t *counts, const uint32_t *in, int count);
void compact(uint32_t *kept, uint32_t *total, const uint32_t *in, int count);
void scan(uint32_t *out, const uint32_t *in, int count, int segment);
void scatter(uint32_t *sums, const uint32_t *in, int count, int places);
void histogram(uint32_t *counts, const uint8_t *in, int count);
void stencil_2d(float *out, const float *in, int n);
void stencil_3d(float *out, const float *in, int n);
void convolution(float *out, const float *in, const float *weights, int n);
void sparse(float *out, const int *starts, const int *columns, const float *values, const float *x, int rows);
void options(float *out, const float *in, int count);
void gelu(float *out, const float *in, int count);
void waves(double *out, const double *in, int count);
void mandelbrot(uint32_t *out, int n);
void search(uint32_t *out, const uint32_t *sorted, int size, const uint32_t *in, int count);
void n_body(float *out, const float *bodies, int count);
void transpose(float *out, const float *in, int n);
} // namespace loops
