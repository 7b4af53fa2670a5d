// Integer intrinsics, bit casts, conversions and exactly rounded arithmetic, on edge values and
// random ones.
#include "device-results.h"
#include <limits>

#define MODES(X, name, operand) \
  X(name##_rn(operand)) X(name##_rz(operand)) X(name##_ru(operand)) X(name##_rd(operand))

#define RESULTS(X) \
  X(__popc(a)) X(__popcll(p)) X(__clz(a)) X(__clzll(p)) X(__ffs(a)) X(__ffsll(p)) \
  X(__brev(a)) X(__brevll(p)) X(abs(a | 1)) X(llabs(p | 1)) \
  X(__mul24(a, b)) X(__umul24(a, b)) X(__mulhi(a, b)) X(__umulhi(a, b)) \
  X(__mul64hi(p, q)) X(__umul64hi(p, q)) \
  X(__rhadd(a, b)) X(__uhadd(a, b)) X(__urhadd(a, b)) X(__sad(a, b, c)) X(__usad(a, b, c)) \
  X(__byte_perm(a, b, c)) X(__funnelshift_l(a, b, c)) X(__funnelshift_r(a, b, c)) \
  X(__funnelshift_lc(a, b, c & 63)) X(__funnelshift_rc(a, b, c & 63)) \
  X(min(a, b)) X(max(a, (unsigned)b)) X(min((Bits)p, q)) X(max(p, q)) X(umin(a, b)) \
  X(min((short)a, (char)b)) X(max(f, 1.0f)) X(min(d, 1.0f)) \
  X(__float_as_int(x)) X(__uint_as_float(a & ~(1 << 30))) X(__double_as_longlong(u)) \
  X(__double2hiint(u)) X(__double2loint(u)) X(__hiloint2double(a & ~(1 << 30), b)) \
  MODES(X, __float2int, f) MODES(X, __float2uint, f) MODES(X, __float2ll, f) \
  MODES(X, __float2ull, f) MODES(X, __double2int, d) MODES(X, __double2uint, d) \
  MODES(X, __double2ll, d) MODES(X, __double2ull, d) MODES(X, __double2float, u) \
  MODES(X, __int2float, a) MODES(X, __uint2float, a) MODES(X, __ll2float, p) \
  MODES(X, __ull2float, p) MODES(X, __ll2double, p) MODES(X, __ull2double, p) \
  X(lrintf(f)) X(llrint(d)) X(lroundf(f)) X(llround(d)) X(ilogbf(f)) X(ilogb(d)) \
  X(__saturatef(f)) X((bool)isnan(f)) X((bool)isinf(d)) X((bool)isfinite(f)) X((bool)signbit(u)) \
  X(__fadd_rn(__fmul_rn(x, y), y)) X(__dsub_rn(__dmul_rn(u, v), v)) \
  X(__fmaf_rn(x, y, y)) X(__fma_rn(u, v, v)) X(__fdiv_rn(x, y)) X(__drcp_rn(v)) \
  X(__fsqrt_rn(fabsf(x))) X(__frsqrt_rn(fabsf(x)))

struct Operands {
  long long p, q;
  double any, finite[2];
};
const int threads = 512;

__global__ void kernel(const Operands *inputs, Bits *results) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  Operands in = inputs[index];
  long long p = in.p, q = in.q;
  int a = p, b = q, c = q >> 32;
  double d = in.any, u = in.finite[0], v = in.finite[1];
  float f = d, x = u, y = v;
  Recorder record = {results + index, threads};
  RESULTS(RECORD)
}

int main() {
  const Bits integers[] = {0, 1, ~0ull, 0x7fffffff, 0x80000000, 0x1000001, 1ull << 63, ~0ull >> 1};
  const double reals[] = {0, 0.5, 1.5, 2.5, 0x1p31, 0x1p32, 0x1p63, 0x1p64, 1e30, 0.49999997,
                          std::numeric_limits<double>::infinity(),
                          std::numeric_limits<double>::quiet_NaN()};
  std::mt19937_64 random(2);
  auto real = [&] {
    double fraction = (long long)random() * 0x1p-63;
    return ldexp(fraction, random() % 70 - 4);
  };
  std::vector<Operands> inputs;
  for (int i = 0; i < threads; i++) {
    Operands in = {(long long)random(), (long long)random(), real(), {real(), real()}};
    in.finite[0] *= 0x1p-30, in.finite[1] *= 0x1p-30;
    if (i < 64) in.p = integers[i % 8], in.q = integers[i / 8];
    if (i < 24) in.any = i % 2 ? -reals[i / 2] : reals[i / 2];
    inputs.push_back(in);
  }
  std::vector<const char *> names = {RESULTS(NAME)};
  Bits *results = zeros<Bits>(names.size() * threads);
  kernel<<<threads / 64, 64>>>(upload(inputs), results);
  show_digests(names, results, threads);
}
