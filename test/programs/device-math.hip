// Maths against the host's long double functions, within the error that CUDA documents.
// Mesa's `erfcf` and `tgammaf` are past CUDA's bounds. With emulated doubles, the build takes minutes.
// EXCLUDE: rusticl zink level-zero dg2 tgllp
#include "device-results.h"
#include <cmath>

typedef long double Exact;
const Exact pi = 3.14159265358979323846264338327950288L;

Exact exact_erfcinv(Exact q) {
  Exact low = -30, high = 30;
  for (int i = 0; i < 90; i++) (erfcl((low + high) / 2) > q ? low : high) = (low + high) / 2;
  return low;
}
Exact exact_sinpi(Exact x) { return sinl(pi * (x - rintl(x))) * (lrintl(x) % 2 ? -1 : 1); }

template <class T> __host__ __device__ T split(T x) {
  int exponent;
  T whole, fraction = frexp(x, &exponent), rest = modf(x, &whole);
  return (fraction * 64 < 48 ? whole : rest) * (exponent % 2 ? 2 : 1);
}
template <class T> __host__ __device__ T low_quotient(T x, T y) {
  int quotient;
  T rest = remquo(x, y, &quotient);
  return quotient % 8 > 2 ? rest : quotient % 8;
}
template <class T> __device__ T cosine_of_pair(T x) {
  T sine, cosine;
  sincos(x, &sine, &cosine);
  return cosine;
}
#define BY_NAME(name, ...) (sizeof(x) == 4 ? name##f(__VA_ARGS__) : name(__VA_ARGS__))

// The device's expression, the host's, the range of x and y, and the error allowed in float and in
// double, in units of the last place of the correctly rounded result.
#define SAME(X, call, ...) X(call, call, __VA_ARGS__)
#define FUNCTIONS(X) \
  SAME(X, sin(x), -1e4, 1e4, 2, 2) SAME(X, cos(x), -1e4, 1e4, 2, 2) \
  SAME(X, tan(x), -99, 99, 4, 2) SAME(X, tanh(x), -4, 4, 2, 1) \
  SAME(X, asin(x), -1, 1, 2, 2) SAME(X, acos(x), -1, 1, 2, 2) SAME(X, atan(x), -9, 9, 2, 2) \
  SAME(X, sinh(x), -9, 9, 3, 2) SAME(X, cosh(x), -9, 9, 2, 1) \
  SAME(X, asinh(x), -9, 9, 3, 3) SAME(X, acosh(x), 1, 9, 4, 3) SAME(X, atanh(x), -1, 1, 3, 2) \
  SAME(X, exp(x), -80, 80, 2, 1) SAME(X, exp2(x), -99, 99, 2, 1) SAME(X, expm1(x), -2, 2, 1, 1) \
  SAME(X, log(x), 0, 9, 1, 1) SAME(X, log2(x), 0, 9, 1, 1) SAME(X, log10(x), 0, 9, 2, 1) \
  SAME(X, log1p(x), -1, 2, 1, 1) SAME(X, cbrt(x), -99, 99, 1, 1) SAME(X, sqrt(x), 0, 99, 0, 0) \
  SAME(X, erf(x), -4, 4, 2, 2) SAME(X, erfc(x), -4, 9, 4, 5) \
  SAME(X, lgamma(x), 3, 99, 6, 4) SAME(X, tgamma(x), 0, 30, 5, 10) \
  SAME(X, atan2(x, y), -9, 9, 3, 2) SAME(X, pow(x, y), 0, 20, 4, 2) \
  SAME(X, hypot(x, y), -9, 9, 3, 2) SAME(X, x / y, -9, 9, 0, 0) \
  SAME(X, fmod(x * 1024, y), -9, 9, 0, 0) SAME(X, remainder(x * 1024, y), -9, 9, 0, 0) \
  SAME(X, fdim(x, y), -9, 9, 0, 0) SAME(X, fmax(x, y), -9, 9, 0, 0) \
  SAME(X, fmin(x, y), -9, 9, 0, 0) SAME(X, copysign(x, y), -9, 9, 0, 0) \
  SAME(X, fma(x, y, x), -9, 9, 0, 0) SAME(X, nextafter(x, y), -9, 9, 1, 1) \
  SAME(X, ceil(x), -9, 9, 0, 0) SAME(X, floor(x), -9, 9, 0, 0) SAME(X, trunc(x), -9, 9, 0, 0) \
  SAME(X, round(trunc(x) / 2), -9, 9, 0, 0) SAME(X, rint(trunc(x) / 2), -9, 9, 0, 0) \
  SAME(X, nearbyint(x), -9, 9, 0, 0) SAME(X, fabs(x), -9, 9, 0, 0) SAME(X, logb(x), -9, 9, 0, 0) \
  SAME(X, ldexp(x, (int)y), -99, 99, 0, 0) SAME(X, scalbln(x, (long)y), -99, 99, 0, 0) \
  SAME(X, split(x), -99, 99, 0, 0) SAME(X, low_quotient(x * 16, y), -9, 9, 0, 0) \
  SAME(X, std::abs(x), -9, 9, 0, 0) SAME(X, std::erf(x), -4, 4, 2, 2) \
  SAME(X, std::pow(x, 3), -9, 9, 4, 2) SAME(X, std::sqrt((int)x), 0, 99, 0, 0) \
  X(cosine_of_pair(x), cos(x), -99, 99, 2, 2) \
  X(BY_NAME(exp10, x), pow(10, x), -30, 30, 2, 1) \
  X(BY_NAME(rsqrt, x), 1 / sqrt(x), 0, 99, 2, 1) X(BY_NAME(rcbrt, x), 1 / cbrt(x), -99, 99, 1, 1) \
  X(BY_NAME(sinpi, x), exact_sinpi(x), -9, 9, 1, 2) \
  X(BY_NAME(cospi, x), exact_sinpi(x + 0.5L), -9, 9, 1, 2) \
  X(BY_NAME(rhypot, x, y), 1 / hypot(x, y), -9, 9, 2, 1) \
  X(BY_NAME(norm3d, x, y, 2), sqrt(x * x + y * y + 4), -9, 9, 3, 2) \
  X(BY_NAME(rnorm4d, x, y, 2, 1), 1 / sqrt(x * x + y * y + 5), -9, 9, 2, 1) \
  X(BY_NAME(erfinv, x), exact_erfcinv(1 - x), -1, 1, 2, 5) \
  X(BY_NAME(erfcinv, ldexp(x, -100)), exact_erfcinv(ldexp(x, -100)), 0, 2, 4, 6) \
  X(BY_NAME(normcdf, x), erfc(-x / sqrtl(2)) / 2, -12, 4, 5, 5) \
  X(BY_NAME(normcdfinv, x), -sqrtl(2) * exact_erfcinv(2 * x), 0, 1, 5, 8)

// The fast forms, in float alone. Adding 3 turns a bound on the absolute error into last places.
#define FAST_FUNCTIONS(X) \
  X(__sinf(x) + 3, sin(x) + 3, -3, 3, 3, 0) X(__cosf(x) + 3, cos(x) + 3, -3, 3, 3, 0) \
  X(__expf(x), exp(x), -4, 4, 6, 0) X(__exp10f(x), pow(10, x), -2, 2, 7, 0) \
  X(__logf(x), log(x), 2, 99, 3, 0) X(__log2f(x), log2(x), 2, 99, 2, 0) \
  X(__log10f(x), log10(x), 2, 99, 3, 0) X(__powf(x, y), pow(x, y), 2, 3, 16, 0) \
  X(__fdividef(x, y), x / y, -9, 9, 2, 0)

const int samples = 256;

// Reads each function's operands from its row of `xs` and `ys`, and puts its result in `xs`.
#define EVALUATE(device, ...) \
  { T x = *xs, y = *ys; *xs = device, xs += samples, ys += samples; (void)y; }
template <class T> __global__ void evaluate(T *xs, const T *ys) {
  xs += blockIdx.x * blockDim.x + threadIdx.x, ys += blockIdx.x * blockDim.x + threadIdx.x;
  FUNCTIONS(EVALUATE)
  if (sizeof(T) == 4) { FAST_FUNCTIONS(EVALUATE) }
}

struct Function {
  const char *name;
  Exact (*exact)(Exact, Exact);
  double low, high;
  int float_error, double_error;
};
#define DESCRIBE(device, host, ...) \
  {#device, [](Exact x, Exact y) -> Exact { return (void)y, host; }, __VA_ARGS__},

template <class T> void check(const char *type, const std::vector<Function> &functions) {
  std::mt19937_64 random(3);
  std::vector<T> xs, ys;
  for (const Function &f : functions)
    for (int i = 0; i < 2 * samples; i++)
      (i % 2 ? ys : xs).push_back(f.low + (f.high - f.low) * (random() * 0x1p-64));
  T *device = upload(xs);
  evaluate<<<samples / 64, 64>>>(device, upload(ys));
  std::vector<T> results = download(device, xs.size());

  int right = 0;
  for (size_t i = 0; i < results.size(); i++) {
    const Function &f = functions[i / samples];
    T exact = f.exact(xs[i], ys[i]), nearer = results[i];
    for (int step = sizeof(T) == 4 ? f.float_error : f.double_error; step; step--)
      nearer = nextafter(nearer, exact);
    if (nearer == exact) right++;
    else printf("%s %s at %a, %a: %a, not %a\n", type, f.name, xs[i], ys[i], results[i], exact);
  }
  printf("%s: %d results within bounds\n", type, right);
}

int main() {
  check<float>("float", {FUNCTIONS(DESCRIBE) FAST_FUNCTIONS(DESCRIBE)});
  check<double>("double", {FUNCTIONS(DESCRIBE)});
}
