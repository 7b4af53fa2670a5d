// usage: loops [KERNEL...]. Prints each kernel's name, its seconds and its twin's, separated by tabs.
#include "../api/hip.h"
#include "../api/timing.h"
#include "kernels.h"

#include <random>
#include <set>
#include <string>
#include <thread>
#include <utility>

static std::set<std::string> chosen;
static std::mt19937 generator;
constexpr int COUNT = 1 << 22;

// On a CPU the host reaches device memory, so both sides work on the same pages.
template <class T, class Make> T *filled(size_t count, Make make) {
  T *all = (T *)allocate(count * sizeof(T));
  for (size_t i = 0; i < count; i++) all[i] = make(i);
  return all;
}
static float fraction(size_t = 0) { return (int)generator() * 0x1p-31f; }

template <class Work> double least_seconds(Work work) {
  // The other side's threads spin for a while.
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
  time_each(1, work);
  int repeats = std::max(1., 0.005 / time_each(1, work).wall);
  double least = INFINITY;
  for (int sample = 0; sample < 5; sample++) least = std::min(least, time_each(repeats, work).wall);
  return least;
}

// `differing` is the share of the results that may be far off, as chaotic ones are.
template <class T, class Launch, class Twin>
void compare(const char *name, size_t count, Launch launch, Twin twin, double differing = 0) {
  if (!chosen.empty() && !chosen.count(name)) return;
  auto zero = [](size_t) { return T(); };
  T *ours = filled<T>(count, zero), *theirs = filled<T>(count, zero);
  double seconds[] = {least_seconds([&] { launch(ours); }), least_seconds([&] { twin(theirs); })};
  double largest = 0, wrong = 0;
  for (size_t i = 0; i < count; i++) largest = std::max(largest, std::abs((double)theirs[i]));
  double allowed = std::is_floating_point_v<T> ? 1e-3 * largest : 0;
  for (size_t i = 0; i < count; i++) wrong += !(std::abs((double)ours[i] - theirs[i]) <= allowed);
  if (largest == 0 || wrong > differing * count) {
    fprintf(stderr, "%s: the kernel and its twin disagree\n", name);
    exit(1);
  }
  printf("%s\t%g\t%g\n", name, seconds[0], seconds[1]);
  release(ours), release(theirs);
}

#define COMPARE(name, T, count, launch, twin, ...)                                                 \
  compare<T>(name, count, [&](T *out) { launch; }, [&](T *out) { loops::twin; }, ##__VA_ARGS__)
#define ON(kernel, grid, block, ...) kernel<<<grid, block>>>(__VA_ARGS__)
#define CLEARED(count, launch) check(hipMemsetAsync(out, 0, (count) * sizeof *out)); launch

static void compare_rows(const float *x, const float *y) {
  constexpr int COLUMNS = 1024, ROWS = COUNT / COLUMNS, BLOCKS = 128;
  const dim3 four_warps(32, 4);
  COMPARE("softmax", float, COUNT, ON(softmax, ROWS / 4, 128, out, x, ROWS, COLUMNS), softmax(out, x, ROWS, COLUMNS));
  COMPARE("layer-norm", float, COUNT, ON(layer_norm, ROWS / 4, 256, out, x, y, 4 * COLUMNS),
          layer_norm(out, x, y, ROWS / 4, 4 * COLUMNS));
  COMPARE("rms-norm", float, COUNT, ON(rms_norm, ROWS / 4, four_warps, (float4 *)out, (float4 *)x, (float4 *)y, COLUMNS / 4),
          rms_norm(out, x, y, ROWS, COLUMNS));
  COMPARE("sum", float, 1, CLEARED(1, ON(sum, 256, 256, out, x, COUNT)), sum(out, x, COUNT));

  auto *bytes = filled<Quants8>(ROWS * BLOCKS, [](size_t) {
    Quants8 block{fraction(), {}};
    for (auto &value : block.values) value = generator();
    return block;
  });
  auto *nibbles = filled<Quants4>(ROWS * BLOCKS, [](size_t) {
    Quants4 block{fraction(), {}};
    for (auto &pair : block.pairs) pair = generator();
    return block;
  });
  COMPARE("dot-q8", float, ROWS, ON(dot_q8, ROWS / 4, four_warps, out, bytes, bytes, BLOCKS), dot_q8(out, bytes, bytes, ROWS, BLOCKS));
  COMPARE("dot-q4", float, ROWS, ON(dot_q4, ROWS / 4, four_warps, out, nibbles, bytes, BLOCKS),
          dot_q4(out, nibbles, bytes, ROWS, BLOCKS));

  for (int mean : {128, 16}) {
    int rows = COUNT / 2 / mean, end = 0;
    int *starts = filled<int>(rows + 1, [&](size_t) { return std::exchange(end, end + mean / 2 + generator() % mean); });
    int *columns = filled<int>(end, [&](size_t i) { return (i / mean + generator() % 4096) % rows; });
    if (mean > 32)
      COMPARE("sparse-by-warps", float, rows, ON(sparse_by_warps, rows / 4, 128, out, starts, columns, x, y),
              sparse(out, starts, columns, x, y, rows));
    else
      COMPARE("sparse-by-threads", float, rows, ON(sparse_by_threads, rows / 256, 256, out, starts, columns, x, y),
              sparse(out, starts, columns, x, y, rows));
  }
}

static void compare_grids(const float *x, const float *y) {
  constexpr int SIDE = 2048, CUBE = 160, SMALL = 512, BODIES = 8192;
  const dim3 tile(32, 8), square(16, 16);
  COMPARE("register-tiles", float, SMALL * SMALL, ON(register_tiles, dim3(SMALL / 64, SMALL / 64), 256, out, x, y, SMALL),
          matrix_product(out, x, y, SMALL));
  COMPARE("shared-tiles", float, SMALL * SMALL, ON(shared_tiles, dim3(SMALL / 16, SMALL / 16), square, out, x, y, SMALL),
          matrix_product(out, x, y, SMALL));
  COMPARE("stencil-2d", float, COUNT, ON(stencil_2d, dim3(SIDE / 32, SIDE / 8), tile, out, x, SIDE), stencil_2d(out, x, SIDE));
  COMPARE("stencil-3d", float, COUNT, ON(stencil_3d, dim3(CUBE / 32, CUBE / 8), tile, out, x, CUBE), stencil_3d(out, x, CUBE));
  check(hipMemcpyToSymbol(weights, y, sizeof weights));
  COMPARE("convolution", float, COUNT, ON(convolution, dim3(SIDE / 32, SIDE / 8), tile, out, x, SIDE), convolution(out, x, y, SIDE));
  COMPARE("transpose", float, COUNT, ON(transpose, dim3(SIDE / 32, SIDE / 32), tile, out, x, SIDE), transpose(out, x, SIDE));
  COMPARE("mandelbrot", uint32_t, SMALL * SMALL, ON(mandelbrot, dim3(SMALL / 16, SMALL / 16), square, out, SMALL),
          mandelbrot(out, SMALL), 0.01);
  COMPARE("n-body", float, 4 * BODIES, ON(n_body, BODIES / 256, 256, (float4 *)out, (float4 *)x, BODIES), n_body(out, x, BODIES));
}

static void compare_elements(const float *x, const float *y) {
  auto *halves = filled<__half>(2 * COUNT, [](size_t) { return __float2half(fraction()); });
  auto *doubles = filled<double>(COUNT / 4, fraction);
  COMPARE("half2", uint16_t, COUNT,
          ON(half_axpy, COUNT / 512, 256, (__half2 *)out, (__half2 *)halves, (__half2 *)(halves + COUNT), COUNT / 2),
          half_axpy(out, (uint16_t *)halves, (uint16_t *)halves + COUNT, COUNT), 0.01);
  COMPARE("saxpy", float, COUNT, ON(saxpy, 1024, 256, (float4 *)out, (float4 *)x, (float4 *)y, COUNT / 4), saxpy(out, x, y, COUNT));
  COMPARE("options", float, COUNT, ON(options, COUNT / 256, 256, out, x), options(out, x, COUNT));
  COMPARE("gelu", float, COUNT, ON(gelu, COUNT / 256, 256, out, x), gelu(out, x, COUNT));
  COMPARE("waves", double, COUNT / 4, ON(waves, COUNT / 1024, 256, out, doubles), waves(out, doubles, COUNT / 4));
}

static void compare_integers() {
  constexpr int PLACES = 1 << 20, SORTED = 1 << 16;
  auto *words = filled<uint32_t>(COUNT, [](size_t) { return generator(); });
  auto *sorted = filled<uint32_t>(SORTED, [](size_t i) { return i << 16; }), *kept = (uint32_t *)allocate(4 * COUNT);
  COMPARE("mix-bits", uint32_t, COUNT, ON(mix_bits, COUNT / 256, 256, out, words, COUNT), mix_bits(out, words, COUNT));
  COMPARE("philox", uint32_t, COUNT, ON(philox, COUNT / 256, 256, out), philox(out, COUNT));
  COMPARE("match", uint32_t, KEYS, CLEARED(KEYS, ON(count_keys, 256, 256, out, words, COUNT)), count_keys(out, words, COUNT));
  COMPARE("compact", uint32_t, 1, CLEARED(1, ON(compact, COUNT / 512, 512, kept, out, words)), compact(kept, out, words, COUNT));
  COMPARE("scan", uint32_t, COUNT, ON(scan, COUNT / 512, 512, out, words), scan(out, words, COUNT, 512));
  COMPARE("scatter", uint32_t, PLACES, CLEARED(PLACES, ON(scatter, COUNT / 1024, 256, out, words, PLACES)),
          scatter(out, words, COUNT / 4, PLACES));
  COMPARE("histogram", uint32_t, 256, CLEARED(256, ON(histogram, 256, 256, out, (uchar4 *)words, COUNT)),
          histogram(out, (uint8_t *)words, 4 * COUNT));
  COMPARE("search", uint32_t, COUNT / 16, ON(search, COUNT / 4096, 256, out, sorted, SORTED, words),
          search(out, sorted, SORTED, words, COUNT / 16));
}

int main(int count, char **arguments) {
  chosen.insert(arguments + 1, arguments + count);
  float *x = filled<float>(COUNT, fraction), *y = filled<float>(COUNT, fraction);
  compare_rows(x, y);
  compare_grids(x, y);
  compare_elements(x, y);
  compare_integers();
}
