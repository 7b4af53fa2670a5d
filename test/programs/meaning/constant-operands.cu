// Undefined operations on constants, which the front end folds, give nvcc's results.
// FLAGS: -w
#include <cmath>
#include <cstdio>

const unsigned whole = (1u << 32) - 1, derived = whole >> 4;
__device__ unsigned table[] = {(1u << 31) - 1, (1u << 32) - 1};
template <int bits> __device__ unsigned mask() { return (1u << bits) - 1; }
constexpr __host__ __device__ unsigned mask(int bits) { return (1u << bits) - 1; }
template <int bits> struct Masks {
  enum { width = bits };
  unsigned initial = (1u << bits) - 1;
  __device__ unsigned through_this() const { return (1u << this->width) - 1; }
};
struct Made {
  unsigned value;
  constexpr __host__ __device__ Made(int bits) : value(mask(bits)) {}
};

__global__ void shifts(long long *out) {
  const unsigned local = (1u << warpSize) - 1, called = mask(32);
  const Made made(32);
  unsigned listed[] = {mask(31), mask(32)};
  int effects = 0;
  *out++ = made.value, *out++ = Made(32).value, *out++ = listed[1];
  *out++ = (1u << warpSize) - 1, *out++ = local, *out++ = called, *out++ = whole, *out++ = table[1];
  *out++ = mask<32>(), *out++ = mask<40>(), *out++ = Masks<32>().initial;
  *out++ = Masks<32>().through_this(), *out++ = [] { return (1u << 32) - 1; }();
  *out++ = derived, *out++ = 1ull << 64, *out++ = -8 >> 40;
  *out++ = 8u >> 32, *out++ = 1 << -1, *out++ = (effects++, 1u) << 32, *out++ = effects;
}

__global__ void casts(long long *out) {
  const int greatest = INFINITY;
  *out++ = greatest, *out++ = int(-1e20f), *out++ = unsigned(-1.0f), *out++ = (long long)1e30;
  *out++ = (unsigned char)300.0f, *out++ = short(1e6f), *out++ = int(NAN), *out++ = (long long)NAN;
  *out++ = int(double(NAN)), *out++ = (-2147483647 - 1) / -1, *out++ = (-2147483647 - 1) % -1;
}

void show(const long long *values, int count) {
  cudaDeviceSynchronize();
  for (int i = 0; i < count; i++) printf("%lld%c", values[i], i + 1 < count ? ' ' : '\n');
}

int main() {
  long long *out;
  cudaMallocManaged(&out, 20 * sizeof *out);
  shifts<<<1, 1>>>(out);
  show(out, 13), show(out + 13, 7);
  casts<<<1, 1>>>(out);
  show(out, 11);
  printf("%u %u %d\n", whole, (1u << 32) - 1, int(1e20f));
}
