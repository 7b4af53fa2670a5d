// Built with -O3 -march=native -ffast-math -fopenmp, by the system's compiler.
#include "loops.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#define EACH(i, count) _Pragma("omp parallel for") for (int i = 0; i < (count); i++)
#define EACH_IN_VECTORS(i, count) _Pragma("omp parallel for simd") for (int i = 0; i < (count); i++)
#define FOR(i, count) for (int i = 0; i < (count); i++)

namespace loops {

void softmax(float *out, const float *in, int rows, int columns) {
  EACH(row, rows) {
    const float *x = in + row * columns;
    float *y = out + row * columns, largest = x[0], total = 0;
    FOR(i, columns) largest = std::max(largest, x[i]);
    FOR(i, columns) total += y[i] = std::exp(x[i] - largest);
    FOR(i, columns) y[i] /= total;
  }
}

void layer_norm(float *out, const float *in, const float *gain, int rows, int columns) {
  EACH(row, rows) {
    const float *x = in + row * columns;
    float total = 0, squares = 0;
    FOR(i, columns) total += x[i], squares += x[i] * x[i];
    float mean = total / columns, scale = 1 / std::sqrt(squares / columns - mean * mean + 1e-5f);
    FOR(i, columns) out[row * columns + i] = (x[i] - mean) * scale * gain[i];
  }
}

void rms_norm(float *out, const float *in, const float *gain, int rows, int columns) {
  EACH(row, rows) {
    const float *x = in + row * columns;
    float squares = 0;
    FOR(i, columns) squares += x[i] * x[i];
    float scale = 1 / std::sqrt(squares / columns + 1e-5f);
    FOR(i, columns) out[row * columns + i] = x[i] * scale * gain[i];
  }
}

void sum(float *out, const float *in, int count) {
  float total = 0;
#pragma omp parallel for simd reduction(+ : total)
  FOR(i, count) total += in[i];
  *out = total;
}

void dot_q8(float *out, const Quants8 *matrix, const Quants8 *vector, int rows, int blocks) {
  EACH(row, rows) {
    float total = 0;
    FOR(at, blocks) {
      const Quants8 &a = matrix[row * blocks + at], &b = vector[at];
      int dot = 0;
#pragma omp simd reduction(+ : dot)
      FOR(i, 32) dot += a.values[i] * b.values[i];
      total += a.scale * b.scale * dot;
    }
    out[row] = total;
  }
}

void dot_q4(float *out, const Quants4 *matrix, const Quants8 *vector, int rows, int blocks) {
  EACH(row, rows) {
    float total = 0;
    FOR(at, blocks) {
      const Quants4 &a = matrix[row * blocks + at];
      const Quants8 &b = vector[at];
      int dot = 0;
#pragma omp simd reduction(+ : dot)
      FOR(i, 16) dot += (a.pairs[i] & 15) * b.values[i] + (a.pairs[i] >> 4) * b.values[i + 16];
      total += a.scale * b.scale * dot;
    }
    out[row] = total;
  }
}

void matrix_product(float *__restrict c, const float *a, const float *b, int n) {
  EACH(i, n) {
    FOR(j, n) c[i * n + j] = 0;
    FOR(k, n) FOR(j, n) c[i * n + j] += a[i * n + k] * b[k * n + j];
  }
}

void half_axpy(uint16_t *out, const uint16_t *x, const uint16_t *y, int count) {
  auto halves = [](const uint16_t *bits) { return (_Float16 *)bits; };
  EACH_IN_VECTORS(i, count) halves(out)[i] = (_Float16)std::max(0.f, 0.5f * halves(x)[i] + halves(y)[i]);
}

void saxpy(float *out, const float *x, const float *y, int count) {
  EACH_IN_VECTORS(i, count) out[i] = 2 * x[i] + y[i];
}

void mix_bits(uint32_t *out, const uint32_t *in, int count) {
  EACH_IN_VECTORS(i, count) {
    uint32_t h = in[i];
#pragma GCC unroll 8
    FOR(round, HASH_ROUNDS) {
      h = (h ^ h >> 16) * 0x85ebca6b;
      h = (h << 13 | h >> 19) + round;
    }
    out[i] = h;
  }
}

void philox(uint32_t *out, int count) {
  EACH_IN_VECTORS(i, count) {
    uint32_t a = i, b = 1, key = 7;
#pragma GCC unroll 10
    FOR(round, 10) {
      uint64_t product = (uint64_t)a * 0xd256d193;
      a = product >> 32 ^ key ^ b, b = product, key += 0x9e3779b9;
    }
    out[i] = a ^ b;
  }
}

void count_keys(uint32_t *counts, const uint32_t *in, int count) {
  std::fill_n(counts, KEYS, 0);
#pragma omp parallel for reduction(+ : counts[ : KEYS])
  FOR(i, count) counts[in[i] >> 30]++;
}

void compact(uint32_t *kept, uint32_t *total, const uint32_t *in, int count) {
  constexpr int CHUNK = 1024;
  *total = 0;
  EACH(chunk, count / CHUNK) {
    uint32_t own[CHUNK], size = 0, start;
    FOR(i, CHUNK) {
      own[size] = in[chunk * CHUNK + i];
      size += own[size] & 1;
    }
#pragma omp atomic capture
    { start = *total; *total += size; }
    std::copy_n(own, size, kept + start);
  }
}

void scan(uint32_t *out, const uint32_t *in, int count, int segment) {
  EACH(part, count / segment) {
    uint32_t total = 0;
    FOR(i, segment) out[part * segment + i] = total += in[part * segment + i];
  }
}

void scatter(uint32_t *sums, const uint32_t *in, int count, int places) {
  std::fill_n(sums, places, 0);
  EACH(i, count) {
#pragma omp atomic
    sums[in[i] & (places - 1)] += i;
  }
}

void histogram(uint32_t *counts, const uint8_t *in, int count) {
  std::fill_n(counts, 256, 0);
#pragma omp parallel for reduction(+ : counts[ : 256])
  FOR(i, count) counts[in[i]]++;
}

void stencil_2d(float *__restrict out, const float *in, int n) {
  EACH(y, n - 2) FOR(x, n - 2) {
    int i = (y + 1) * n + x + 1;
    out[i] = 0.6f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
  }
}

void stencil_3d(float *__restrict out, const float *in, int n) {
  EACH(z, n - 2) FOR(y, n - 2) FOR(x, n - 2) {
    int i = ((z + 1) * n + y + 1) * n + x + 1;
    out[i] = 0.4f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n]);
  }
}

void convolution(float *__restrict out, const float *in, const float *weights, int n) {
  EACH(y, n) {
    float *row = out + y * n;
    FOR(x, n) row[x] = 0;
    FOR(j, 5) {
      const float *from = in + std::clamp(y + j - 2, 0, n - 1) * n, *w = weights + 5 * j;
      for (int x = 2; x < n - 2; x++) FOR(i, 5) row[x] += w[i] * from[x + i - 2];
      for (int x : {0, 1, n - 2, n - 1}) FOR(i, 5) row[x] += w[i] * from[std::clamp(x + i - 2, 0, n - 1)];
    }
  }
}

void sparse(float *out, const int *starts, const int *columns, const float *values, const float *x, int rows) {
  EACH(row, rows) {
    float total = 0;
    for (int at = starts[row]; at < starts[row + 1]; at++) total += values[at] * x[columns[at]];
    out[row] = total;
  }
}

void options(float *out, const float *in, int count) {
  auto normal = [](float d) {
    float k = 1 / (1 + 0.2316419f * std::fabs(d));
    float series = k * (0.3193815f + k * (-0.3565638f + k * (1.781478f + k * (-1.821256f + k * 1.330274f))));
    float tail = 0.3989423f * std::exp(-0.5f * d * d) * series;
    return d > 0 ? 1 - tail : tail;
  };
  EACH_IN_VECTORS(i, count) {
    float price = 20 + 10 * in[i], years = 2 + in[i], spread = 0.3f * std::sqrt(years);
    float d = (std::log(price / 20) + 0.065f * years) / spread;
    out[i] = price * normal(d) - 20 * std::exp(-0.02f * years) * normal(d - spread);
  }
}

void gelu(float *out, const float *in, int count) {
  EACH_IN_VECTORS(i, count) {
    float x = 4 * in[i];
    out[i] = 0.5f * x * (1 + std::tanh(0.7978846f * (x + 0.044715f * x * x * x)));
  }
}

void waves(double *out, const double *in, int count) {
  EACH_IN_VECTORS(i, count) out[i] = std::exp(-in[i]) * std::sin(9 * in[i]) + std::log(2 + in[i]);
}

void mandelbrot(uint32_t *out, int n) {
#pragma omp parallel for schedule(dynamic)
  FOR(y, n) FOR(x, n) {
    float a = 3.f * x / n - 2, b = 3.f * y / n - 1.5f, re = 0, im = 0;
    int steps = 0;
    for (; steps < ESCAPE_LIMIT && re * re + im * im < 4; steps++) {
      float next = re * re - im * im + a;
      im = 2 * re * im + b, re = next;
    }
    out[y * n + x] = steps;
  }
}

void search(uint32_t *out, const uint32_t *sorted, int size, const uint32_t *in, int count) {
  EACH(i, count) {
    int low = 0, high = size;
    while (low < high) {
      int middle = (low + high) / 2;
      bool is_below = sorted[middle] < in[i];
      low = is_below ? middle + 1 : low, high = is_below ? high : middle;
    }
    out[i] = low;
  }
}

void n_body(float *out, const float *bodies, int count) {
  EACH(i, count) {
    float x = 0, y = 0, z = 0;
    FOR(j, count) {
      const float *p = bodies + 4 * i, *q = bodies + 4 * j;
      float dx = q[0] - p[0], dy = q[1] - p[1], dz = q[2] - p[2];
      float near = 1 / std::sqrt(dx * dx + dy * dy + dz * dz + 0.01f), pull = q[3] * near * near * near;
      x += dx * pull, y += dy * pull, z += dz * pull;
    }
    out[4 * i] = x, out[4 * i + 1] = y, out[4 * i + 2] = z, out[4 * i + 3] = 0;
  }
}

void transpose(float *__restrict out, const float *in, int n) {
  EACH(top, n / 32) FOR(left, n / 32) FOR(y, 32) FOR(x, 32) {
    out[(top * 32 + y) * n + left * 32 + x] = in[(left * 32 + x) * n + top * 32 + y];
  }
}

} // namespace loops
