// The input, check and timing of each kernel, whichever API runs it.
//
// Usage: PROGRAM SIDE [KERNEL...]. The work grows with SIDE, a multiple of 256; the largest arrays
// hold its square. A kernel whose result is right gets a line of times, and any other a complaint.
#pragma once
#include "../api/timing.h"
#include "launches.h"

#include <cmath>
#include <cstring>
#include <vector>

template <class T> class Array {
public:
  template <class Make> Array(int size, Make make) : host(size), device((T *)allocate(bytes())) {
    for (int i = 0; i < size; i++) host[i] = make(i);
    upload(device, host.data(), bytes());
  }
  explicit Array(int size) : host(size), device((T *)allocate(bytes())) { upload(device, host.data(), bytes()); }
  Array(const Array &) = delete;
  ~Array() { release(device); }

  void fetch() { download(host.data(), device, bytes()); }

  std::vector<T> host;
  T *device;

private:
  size_t bytes() const { return host.size() * sizeof(T); }
};

inline unsigned scramble(unsigned i) {
  i = (i ^ i >> 15) * 2654435761u;
  i = (i ^ i >> 13) * 2246822519u;
  return i ^ i >> 16;
}

// From 0 up to 1.
inline float noise(unsigned i) { return (scramble(i) >> 8) / 16777216.0f; }

inline bool is_close(float found, double expected, double tolerance = 1e-4) {
  return std::fabs(found - expected) <= tolerance * (1 + std::fabs(expected));
}

// Tries about a thousand indices below `count`, the first and the last among them.
template <class IsRight> bool holds_throughout(int count, IsRight is_right) {
  for (int i = 0; i < count; i += count / 1009 | 1)
    if (!is_right(i)) return false;
  return is_right(count - 1);
}

struct Case {
  const char *name;
  int side;

  // The first launch has the driver compile the kernel, and gives the result to check.
  template <class T, class Launch, class IsRight> bool run(Array<T> &out, Launch launch, IsRight is_right) {
    constexpr int SAMPLES = 4;
    constexpr double SAMPLE_SECONDS = 0.01;
    time_each(1, launch);
    out.fetch();
    if (!holds_throughout(out.host.size(), is_right)) return false;
    report_time(name, SAMPLES, std::ceil(SAMPLE_SECONDS / time_each(1, launch).wall), launch);
    return true;
  }

  bool matrix_product() {
    int n = side / 8;
    Array<float> a(n * n, noise), b(n * n, [](int i) { return noise(~i); }), c(n * n);
    return run(c, [&] { launch_matrix_product(c.device, a.device, b.device, n); }, [&](int i) {
      double sum = 0;
      for (int k = 0; k < n; k++) sum += a.host[i / n * n + k] * b.host[k * n + i % n];
      return is_close(c.host[i], sum);
    });
  }

  bool reduction() {
    int count = side * side / 2 - 100;
    Array<float> in(count, noise), sums(blocks_for(count, 2 * BLOCK));
    return run(sums, [&] { launch_reduction(sums.device, in.device, count); }, [&](int block) {
      double sum = 0;
      for (int i = block * 2 * BLOCK; i < count && i < (block + 1) * 2 * BLOCK; i++) sum += in.host[i];
      return is_close(sums.host[block], sum);
    });
  }

  bool scan() {
    int count = side * side / 4;
    Array<unsigned> in(count, scramble), out(count);
    return run(out, [&] { launch_scan(out.device, in.device, count); }, [&](int i) {
      unsigned sum = 0;
      for (int j = i - i % (2 * BLOCK); j <= i; j++) sum += in.host[j];
      return out.host[i] == sum;
    });
  }

  bool sort() {
    int count = side * side / 16;
    // The keys are all different, so each has as many smaller ones as its place says.
    Array<unsigned> in(count, scramble), out(count);
    return run(out, [&] { launch_sort(out.device, in.device, count); }, [&](int i) {
      int start = i - i % (2 * BLOCK), smaller = 0;
      for (int j = 0; j < 2 * BLOCK; j++) smaller += in.host[start + j] < in.host[i];
      return out.host[start + smaller] == in.host[i];
    });
  }

  bool stencil() {
    int n = side;
    Array<float> in(n * n, noise), out(n * n);
    return run(out, [&] { launch_stencil(out.device, in.device, n); }, [&](int i) {
      int x = i % n, y = i / n;
      if (x == 0 || y == 0 || x == n - 1 || y == n - 1) return out.host[i] == 0;
      const float *at = &in.host[i];
      return is_close(out.host[i], at[0] / 2 + (at[-1] + at[1] + at[-n] + at[n]) / 8);
    });
  }

  bool convolution() {
    int n = side / 2;
    float weights[FILTER_WIDTH * FILTER_WIDTH];
    for (int tap = 0; tap < FILTER_WIDTH * FILTER_WIDTH; tap++) weights[tap] = noise(~tap);
    set_filter(weights);
    Array<float> in(n * n, noise), out(n * n);
    return run(out, [&] { launch_convolution(out.device, in.device, n); }, [&](int i) {
      double sum = 0;
      for (int tap = 0; tap < FILTER_WIDTH * FILTER_WIDTH; tap++) {
        int row = std::clamp(i / n + tap / FILTER_WIDTH - FILTER_RADIUS, 0, n - 1);
        int column = std::clamp(i % n + tap % FILTER_WIDTH - FILTER_RADIUS, 0, n - 1);
        sum += weights[tap] * in.host[row * n + column];
      }
      return is_close(out.host[i], sum);
    });
  }

  bool histogram() {
    int count = side * side / 2;
    Array<unsigned char> in(count, scramble);
    Array<unsigned> bins(BINS);
    unsigned expected[BINS] = {};
    for (unsigned char byte : in.host) expected[byte]++;
    return run(bins, [&] { launch_histogram(bins.device, in.device, count); },
               [&](int bin) { return bins.host[bin] == expected[bin]; });
  }

  bool transpose() {
    int n = side;
    Array<float> in(n * n, noise), out(n * n);
    return run(out, [&] { launch_transpose(out.device, in.device, n); },
               [&](int i) { return out.host[i] == in.host[i % n * n + i / n]; });
  }

  bool n_body() {
    int count = side * 2;
    Array<Body> bodies(count, [&](int i) {
      return Body{noise(4 * i), noise(4 * i + 1), noise(4 * i + 2), noise(4 * i + 3) / count};
    });
    Array<Body> out(count);
    return run(out, [&] { launch_n_body(out.device, bodies.device, count); }, [&](int i) {
      double x = 0, y = 0, z = 0;
      Body self = bodies.host[i], found = out.host[i];
      for (const Body &other : bodies.host) {
        double dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
        double square = dx * dx + dy * dy + dz * dz + SOFTENING;
        double pull = other.mass / (square * std::sqrt(square));
        x += dx * pull, y += dy * pull, z += dz * pull;
      }
      return is_close(found.x, x) && is_close(found.y, y) && is_close(found.z, z);
    });
  }

  bool sparse_product() {
    int rows = side * side / 32, entries = 0;
    Array<int> starts(rows + 1, [&](int row) { return entries += row ? 8 + scramble(row) % 17 : 0; });
    // A band, as a mesh gives.
    Array<int> columns(entries, [&](int i) { return (i / 16 + scramble(i) % 1024) % rows; });
    Array<float> values(entries, noise), x(rows, [](int i) { return noise(~i); }), y(rows);
    auto launch = [&] {
      launch_sparse_product(y.device, starts.device, columns.device, values.device, x.device, rows);
    };
    return run(y, launch, [&](int row) {
      double sum = 0;
      for (int i = starts.host[row]; i < starts.host[row + 1]; i++)
        sum += values.host[i] * x.host[columns.host[i]];
      return is_close(y.host[row], sum);
    });
  }

  bool particles() {
    constexpr int MATERIALS = 16;
    int count = side * side / 8 - 100;
    World world = {{0.5f, -0.25f, -9.8f}, 0.2f, 0.01f};
    auto vector = [](int i) { return Vector{noise(3 * i), noise(3 * i + 1), noise(3 * i + 2)}; };
    Array<Material> materials(MATERIALS, [](int i) { return Material{noise(i + 1), noise(~i)}; });
    Array<Particle> in(count, [&](int i) { return Particle{vector(i), vector(~i), int(scramble(i) % MATERIALS)}; });
    Array<Particle> out(count);
    auto launch = [&] { launch_particles(out.device, in.device, materials.device, world, count); };
    return run(out, launch, [&](int i) {
      Particle before = in.host[i], after = out.host[i];
      Material material = materials.host[before.material];
      auto has_moved = [&](float Vector::*axis, double turn) {
        double speed = (before.velocity.*axis + world.gravity.*axis * world.step) * material.drag;
        return is_close(after.position.*axis, before.position.*axis + speed * world.step) &&
               is_close(after.velocity.*axis, speed * turn);
      };
      return after.material == before.material && has_moved(&Vector::x, 1) && has_moved(&Vector::y, 1) &&
             has_moved(&Vector::z, before.position.z < world.floor ? -material.bounce : 1);
    });
  }

  bool options() {
    int count = side * side / 4 - 100;
    Array<float> prices(count, [](int i) { return 5 + 25 * noise(3 * i); });
    Array<float> strikes(count, [](int i) { return 1 + 50 * noise(3 * i + 1); });
    Array<float> years(count, [](int i) { return 0.25f + 10 * noise(3 * i + 2); });
    Array<float> calls(count);
    auto launch = [&] { launch_options(calls.device, prices.device, strikes.device, years.device, count); };
    return run(calls, launch, [&](int i) {
      auto normal = [](double d) { return std::erfc(-d / std::sqrt(2.0)) / 2; };
      double price = prices.host[i], strike = strikes.host[i], time = years.host[i];
      double spread = VOLATILITY * std::sqrt(time);
      double d = (std::log(price / strike) + RATE * time) / spread + spread / 2;
      return is_close(calls.host[i], price * normal(d) - strike * std::exp(-RATE * time) * normal(d - spread));
    });
  }
};

inline int run_cases(int count, char **arguments) {
  const std::pair<const char *, bool (Case::*)()> cases[] = {
      {"matrix-product", &Case::matrix_product}, {"reduction", &Case::reduction},
      {"scan", &Case::scan},                     {"sort", &Case::sort},
      {"stencil", &Case::stencil},               {"convolution", &Case::convolution},
      {"histogram", &Case::histogram},           {"transpose", &Case::transpose},
      {"n-body", &Case::n_body},                 {"sparse-product", &Case::sparse_product},
      {"options", &Case::options},               {"particles", &Case::particles},
  };
  constexpr int MAX_SIDE = 32768;
  int side = count > 1 ? atoi(arguments[1]) : 0, ran = 0, status = 0;
  if (side <= 0 || side > MAX_SIDE || side % 256 != 0) {
    fprintf(stderr, "the side must be a multiple of 256, up to %d\n", MAX_SIDE);
    return 2;
  }
  for (auto [name, run] : cases) {
    auto is_this = [name = name](const char *asked) { return strcmp(asked, name) == 0; };
    if (count > 2 && std::none_of(arguments + 2, arguments + count, is_this)) continue;
    ran++;
    if (Case chosen{name, side}; !(chosen.*run)()) {
      fprintf(stderr, "%s: the result is wrong\n", name);
      status = 1;
    }
  }
  if (ran >= count - 2) return status;
  fprintf(stderr, "the kernels are:");
  for (auto [name, run] : cases) fprintf(stderr, " %s", name);
  fprintf(stderr, "\n");
  return 2;
}
