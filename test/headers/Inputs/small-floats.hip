// Every function of the 16- and 8-bit types, on special and seeded values. Prints a digest of each
// function's results on the device, and fails where the host's differ.
#include "../../programs/device-results.h"
#include <hip/hip_complex.h>
#include <hip/hip_fp8.h>

#define MODES(X, before, name, after, x) \
  X(before##name##after##_rn(x)) X(before##name##after##_rz(x)) \
  X(before##name##after##_ru(x)) X(before##name##after##_rd(x))
#define COMPARE(X, op) X(__h##op(a, b) + 2 * __hb##op##2(p, q) + 4ull * __h##op##2_mask(p, q))
#define FAMILY(X, name) \
  MODES(X, __float2, name, , f) MODES(X, __int2, name, , (int)i) MODES(X, __ull2, name, , i) \
  MODES(X, __ll2, name, , i) MODES(X, __short2, name, , (short)i) MODES(X, __, name, 2int, a) \
  MODES(X, __, name, 2ushort, a) MODES(X, __, name, 2ll, a) X(__##name##2ull_ru(a)) \
  X(__double2##name(d)) X(__##name##2float(a)) X((signed char)a) X((unsigned char)a) X((bool)a) \
  X(__floats2##name##2_rn(f, 1.5f)) X(__lowhigh2highlow(p)) X(__highs2##name##2(p, q)) \
  X(a + b) X(a - b) X(a * c) X(__hdiv(a, b)) X(-a) X(__habs2(p)) X(__hadd2_rn(__hmul2_rn(p, q), q)) \
  X(__hadd_sat(a, b)) X(__hmul2_sat(p, q)) X(__hfma(a, b, c)) X(__hfma2_sat(p, q, p)) \
  X(__hfma_relu(a, b, c)) X(__hcmadd(p, q, p)) X(stepped(a)) X(stepped(p)) \
  X(__hmax(a, b)) X(__hmin2(p, q)) X(__hmax_nan(a, b)) X(__hmin_nan(a, b)) \
  COMPARE(X, eq) COMPARE(X, ne) COMPARE(X, lt) COMPARE(X, ge) COMPARE(X, equ) COMPARE(X, neu) \
  COMPARE(X, leu) COMPARE(X, gtu) X(__hle2(p, q)) X((a != b) + 2 * (p != q) + 4 * (p > q)) \
  X(__hisinf(a)) X(__hisnan2(p)) X(hceil(a)) X(hfloor(a)) X(h2rint(p)) X(htrunc(a)) \
  X(hsqrt(a)) X(hexp(a)) X(hlog(a)) X(hsin(a))
#define EIGHT_BITS(X, KIND, kind) \
  X(__hip_cvt_float_to_fp8(f, __HIP_NOSAT, KIND)) X(__hip_fp8_##kind(d).__x) \
  X(__hip_fp8x2_##kind(make_float2(f, 1)).__x) X(__half(__hip_cvt_fp8_to_halfraw(i, KIND)))
#define OTHERS(X) EIGHT_BITS(X, __HIP_E4M3, e4m3) EIGHT_BITS(X, __HIP_E5M2, e5m2) \
  X(hipCmulf(make_hipComplex(i % 9, 2), hipConjf(make_hipComplex(3, i % 7)))) \
  X(hipCreal(hipCdiv(make_hipDoubleComplex(i % 9 * 0x1p900, 0), make_hipDoubleComplex(0x1p900, 0x1p900)))) \
  X(hipCfmaf(make_hipComplex(i % 5, 2), make_hipComplex(3, 4), make_hipComplex(5, i % 3)))

#define BOTH __host__ __device__ inline
template <class T> BOTH T stepped(T x) { return x++, --x, ++x; }

// Which NaN an operation gives is not promised.
template <class T> BOTH T plain(T x) { return x; }
BOTH float plain(float x) { return x != x ? 77 : x; }
BOTH unsigned short plain(__half x) { return __hisnan(x) ? 0x7fff : __half_as_ushort(x); }
BOTH unsigned short plain(__hip_bfloat16 x) { return __hisnan(x) ? 0x7fff : __bfloat16_as_ushort(x); }
BOTH unsigned plain(__half2 x) { return plain(x.x) * 65536u + plain(x.y); }
BOTH unsigned plain(__hip_bfloat162 x) { return plain(x.x) * 65536u + plain(x.y); }
#define PLAIN(...) record(plain(__VA_ARGS__));

struct Operands {
  long long i;
  double d;
  unsigned short codes[2][3];
};
const int threads = 1024;

BOTH void compute(Operands in, Recorder record) {
  long long i = in.i;
  double d = in.d;
  float f = d;
  {
    __half a = __ushort_as_half(in.codes[0][0]), b = __ushort_as_half(in.codes[0][1]);
    __half c = __ushort_as_half(in.codes[0][2]);
    __half2 p(a, c), q(b, a);
    FAMILY(PLAIN, half)
  }
  __hip_bfloat16 a = __ushort_as_bfloat16(in.codes[1][0]), b = __ushort_as_bfloat16(in.codes[1][1]);
  __hip_bfloat16 c = __ushort_as_bfloat16(in.codes[1][2]);
  __hip_bfloat162 p(a, c), q(b, a);
  FAMILY(PLAIN, bfloat16)
  OTHERS(PLAIN)
}

__global__ void kernel(const Operands *inputs, Bits *results) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  compute(inputs[index], {results + index, threads});
}

// Neighbouring sums share a word, and each sum is exact.
template <class T, class Pair> __global__ void together(T *sums, Pair *pair, int *shuffled) {
  atomicAdd(sums + threadIdx.x % 3, T(1.0f));
  atomicAdd(pair, Pair(T(1.0f), T(-0.5f)));
  T one = __shfl_xor_sync(~0u, T(float(threadIdx.x)), 5);
  Pair two = __shfl_down_sync(~0u, Pair(one, -one), 3, 8);
  if (blockIdx.x == 0) shuffled[threadIdx.x] = (int)two.x * 100 + (int)two.y;
}
template <class T, class Pair> void show_together() {
  T *sums = zeros<T>(4), *pair = zeros<T>(2);
  int *shuffled = zeros<int>(32);
  together<<<6, 32>>>(sums, (Pair *)pair, shuffled);
  show(sums, 4), show(pair, 2), show(shuffled, 32);
}

int main() {
  const unsigned short special[2][7] = {{0, 1, 0x3c00, 0x3e00, 0x7bff, 0x7c00, 0x7e00},
                                        {0, 1, 0x3f80, 0x3fc0, 0x7f7f, 0x7f80, 0x7fc0}};
  const double reals[] = {0, 0x1p-25, 0x1.0000000001p-25, 65519.99, 65520, 0x1.ffp127, 0x1p-134,
                          448, 464, 465, 61440, 0x1.0020000001p0, 0x1.0100000001p0, INFINITY, NAN};
  std::mt19937_64 random(4);
  std::vector<Operands> inputs(threads);
  for (int n = 0; n < threads; n++) {
    Operands &in = inputs[n];
    in.i = (long long)random(), in.i >>= random() % 64;
    in.d = (short)random(), in.d = ldexp(in.d, int(random() % 50) - 42);
    if (n < 30) in.d = n % 2 ? -reals[n / 2] : reals[n / 2];
    for (int type = 0; type < 2; type++)
      for (int k = 0; k < 3; k++) {
        unsigned short &code = in.codes[type][k];
        code = random();
        if (n % 2) code = (code & (type ? 0x83ff : 0x9fff)) + (type ? 0x3e00 : 0x2c00);
        int which = k ? n / 14 : n % 14;
        if (n < 196 && k < 2) code = special[type][which / 2] | which % 2 << 15;
      }
  }
  // A product that is a tie, and a sum that only just breaks it.
  inputs[200].codes[1][0] = 0x3f88, inputs[200].codes[1][1] = 0x3f88, inputs[200].codes[1][2] = 1;

  std::vector<const char *> names = {FAMILY(NAME, half) FAMILY(NAME, bfloat16) OTHERS(NAME)};
  Bits *results = zeros<Bits>(names.size() * threads);
  kernel<<<threads / 64, 64>>>(upload(inputs), results);
  show_digests(names, results, threads);
  show_together<__half, __half2>();
  show_together<__hip_bfloat16, __hip_bfloat162>();

  std::vector<Bits> device = download(results, names.size() * threads), host(device.size());
  for (int n = 0; n < threads; n++) compute(inputs[n], {&host[n], threads});
  for (size_t at = 0; at < host.size(); at++)
    if (host[at] != device[at]) {
      fprintf(stderr, "%s of input %zu: %llx on the host, %llx on the device\n", names[at / threads],
              at % threads, host[at], device[at]);
      return 1;
    }
}
