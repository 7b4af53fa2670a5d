// Directed rounding, packed integers and the other intrinsics whose every bit CUDA fixes.
#include "../../programs/device-results.h"
#include <cmath>

#define MODES(X, name, ...) X(name##_rz(__VA_ARGS__)) X(name##_ru(__VA_ARGS__)) X(name##_rd(__VA_ARGS__))
#define ROUNDED(X, prefix, fma, x, y, z) \
  MODES(X, prefix##add, x, y) MODES(X, prefix##sub, x, z) MODES(X, prefix##mul, x, y) \
  MODES(X, prefix##div, x, y) MODES(X, prefix##rcp, x) MODES(X, prefix##sqrt, x) MODES(X, fma, x, y, z)
#define BOTH(X, name, ...) X(name##2(__VA_ARGS__) * 0x100000000ull + name##4(__VA_ARGS__))
#define SIGNS(X, name) BOTH(X, name##s, a, b) BOTH(X, name##u, a, b)
#define ORDERS(X, name) \
  BOTH(X, name##eq, a, b) BOTH(X, name##ne, a, b) SIGNS(X, name##ge) SIGNS(X, name##gt) \
  SIGNS(X, name##le) SIGNS(X, name##lt)
#define RESULTS(X) \
  ROUNDED(X, __f, __fmaf, in.f[0], in.f[1], in.f[2]) ROUNDED(X, __d, __fma, in.d[0], in.d[1], in.d[2]) \
  BOTH(X, __vabs, a) BOTH(X, __vabsss, a) BOTH(X, __vneg, a) BOTH(X, __vnegss, a) \
  BOTH(X, __vadd, a, b) BOTH(X, __vaddss, a, b) BOTH(X, __vaddus, a, b) BOTH(X, __vsub, a, b) \
  BOTH(X, __vsubss, a, b) BOTH(X, __vsubus, a, b) BOTH(X, __vhaddu, a, b) SIGNS(X, __vabsdiff) \
  SIGNS(X, __vavg) SIGNS(X, __vmax) SIGNS(X, __vmin) SIGNS(X, __vsad) ORDERS(X, __vcmp) ORDERS(X, __vset) \
  X(__dp4a(a, b, a)) X(__dp4a((int)a, (int)b, 7)) X(__dp2a_lo(a, b, b)) X(__dp2a_hi((int)a, (int)b, -1)) \
  X(__fns(a, b % 32, int(b >> 8 & 15) - 7)) \
  X(__ldcs(&inputs[index].a) + __ldca(&inputs[index].a) + __ldlu(&inputs[index].b)) \
  X(__ldcv(&inputs[index].d[0])) X(__ldcg((const uchar2 *)&inputs[index].b))
#define WARP(X) X(__reduce_add_sync(mask, a)) X(__reduce_min_sync(mask, (int)a)) X(__reduce_xor_sync(mask, a))

struct Operands {
  double d[3];
  float f[3];
  unsigned a, b;
};
const int threads = 4096;

template <class T> __device__ T plain(T x) { return x; }
__device__ float plain(float x) { return x != x ? 77 : x; }
__device__ double plain(double x) { return x != x ? 77 : x; }
#define PLAIN(...) record(plain(__VA_ARGS__));

__global__ void kernel(const Operands *inputs, Bits *results) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  Operands in = inputs[index];
  unsigned a = in.a, b = in.b;
  Recorder record = {results + index, threads};
  RESULTS(PLAIN)
}

__global__ void together(const Operands *inputs, Bits *results, float4 *sums, short *stored) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned a = inputs[index].a, mask = __ballot_sync(~0u, inputs[index].b % 5 < blockIdx.x % 6);
  Recorder record = {results + index, threads};
  atomicAdd(sums, make_float4(1, 2, -1, index % 3));
  if (index == 0) __stcs(stored, short(1)), __stwb(stored + 1, short(2)), __stcg(stored + 2, short(3)), __stwt(stored + 3, short(4));
  if (mask >> threadIdx.x % 32 & 1) { WARP(RECORD) }
}

// Special values in every combination, then operands near, far apart, tiny and huge, with few or
// many digits, and sums that cancel a product.
template <class T> void choose(T *x, int n, std::mt19937_64 &random) {
  typedef std::numeric_limits<T> Limits;
  const T special[] = {0, 1, Limits::denorm_min(), Limits::max(), Limits::infinity(), Limits::quiet_NaN()};
  for (int k = 0, digits = n; k < 3; k++, digits /= 12) {
    long long fraction = random();
    int range = n % 2 ? 2 * Limits::max_exponent + 40 : 9, exponent = random() % range - range / 2 - 2;
    x[k] = std::ldexp(T(n % 3 ? fraction * 0x1p-63 : fraction % 9), exponent);
    if (n < 12 * 12 * 12) x[k] = digits % 2 ? -special[digits % 12 / 2] : special[digits % 12 / 2];
  }
  if (n >= 12 * 12 * 12 && n % 5 == 0) x[2] = -x[0] * x[1];
}

int main() {
  const unsigned char edges[] = {0, 1, 0x7f, 0x80, 0x81, 0xff};
  std::mt19937_64 random(7);
  std::vector<Operands> operands(threads);
  for (int n = 0; n < threads; n++) {
    Operands &in = operands[n];
    choose(in.d, n, random), choose(in.f, n, random);
    for (unsigned *word : {&in.a, &in.b})
      for (int i = 0; i < 4; i++) *word = *word << 8 | (n % 2 ? random() % 256 : edges[random() % 6]);
  }
  Operands *inputs = upload(operands);
  std::vector<const char *> names = {RESULTS(NAME)};
  Bits *results = zeros<Bits>(names.size() * threads);
  kernel<<<threads / 64, 64>>>(inputs, results);
  show_digests(names, results, threads);

  results = zeros<Bits>(3 * threads);
  float *sums = zeros<float>(4);
  short *stored = zeros<short>(4);
  together<<<threads / 64, 64>>>(inputs, results, (float4 *)sums, stored);
  show_digests({WARP(NAME)}, results, threads);
  show(sums, 4), show(stored, 4);
}
