// The maths that the device library computes itself, against the host's long double functions and
// within the error that CUDA documents. An argument multiplies the number of samples.
#include "../../programs/device-results.h"
#include <cmath>

typedef long double Exact;

Exact exact_i(int order, Exact x) { return std::cyl_bessel_il(order, fabsl(x)) * (order && std::signbit(x) ? -1 : 1); }
template <class T> __host__ __device__ T huge(T x) { return ldexp(x, int(fabs(x))); }
template <class T> __device__ T length(T x, bool reciprocal) {
  T parts[] = {ldexp(x, 100), ldexp(T(3), 100), 1};
  return reciprocal ? rnorm(3, parts) : norm(3, parts);
}

// The device's expression, the host's, the range of x, and the error allowed in last places.
// Adding 3 turns a bound on the absolute error into last places.
#define FUNCTIONS(X) \
  X(sin(x), sinl(x), -4, 4, 1) X(cos(x), cosl(x), -2e9, 2e9, 1) X(tan(x), tanl(x), -99, 99, 2) \
  X(sin(huge(x)), sinl(huge(x)), -1000, 1000, 1) X(tan(huge(x)), tanl(huge(x)), 0, 70, 2) \
  X(sin(rint(x) * M_PI), sinl(rint(x) * M_PI), 0, 3e8, 1) X(tanh(x), tanhl(x), -3, 3, 1) \
  X(tanhf(x), tanhl((float)x), -3, 3, 2) X(sinpif(x), sinpi((float)x), -9, 9, 1) \
  X(cospif(x), cospi((float)x), -9, 9, 1) \
  X(j0(x), j0l(x), -8, 8, 7) X(j1(x), j1l(x), -8, 8, 7) X(y0(x), y0l(x), 0, 8, 7) \
  X(y1(x), y1l(x), 0, 8, 7) X(j0f(x), j0l((float)x), 0, 30, 9) X(j1(x) + 3, j1l(x) + 3, -40, 40, 2) \
  X(y0(x) + 3, y0l(x) + 3, 8, 99, 2) X(y1(x) + 3, y1l(x) + 3, 8, 1e4, 2) \
  X(jn(3, x) + 3, jnl(3, x) + 3, -9, 9, 2) X(jn(128, x) + 3, jnl(128, x) + 3, 99, 200, 9) \
  X(jn(40, x), jnl(40, x), 0, 9, 40) X(yn(9, x), ynl(9, x), 0, 8, 40) \
  X(cyl_bessel_i0(x), exact_i(0, x), -40, 40, 6) X(cyl_bessel_i1(x), exact_i(1, x), -713, 713, 6) \
  X(erfcx(x), erfcx(x), -9, 9, 4) X(erfcx(x), erfcx(x), -30, 200, 4) \
  X(length(x, false), ldexpl(hypotl(x, 3), 100), -9, 9, 3) \
  X(length(x, true), ldexpl(1 / hypotl(x, 3), -100), -9, 9, 3) \
  X(erfinv(x), erfinv(x), -1, 1, 5) X(normcdfinv(x), normcdfinv(x), 0, 1, 8) \
  X(normcdf(x), normcdf(x), -12, 4, 5) X(rsqrt(x), rsqrt(x), 0, 9, 1) \
  X(__expf(x), expl((float)x), -1, 1, 2) X(__expf(x), expl((float)x), -104, 89, 2) \
  X(__exp10f(x), exp10l((float)x), -0.3, 0.3, 2) X(__logf(x), logl((float)x), 0, 9, 3) \
  X(__log2f(huge(x)), log2l((float)huge(x)), 0, 130, 2) X(__log10f(x), log10l((float)x), 0, 9, 3) \
  X(__sinf(x) + 3, sinl((float)x) + 3, -99, 99, 2) X(__cosf(x) + 3, cosl((float)x) + 3, -4, 4, 2)

#define EVALUATE(device, ...) \
  if (row == next++) *xs = device, is_float[row] = sizeof(device) == 4;
__global__ void evaluate(double *xs, char *is_float) {
  int row = blockIdx.y, next = 0;
  xs += (row * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
  double x = *xs;
  FUNCTIONS(EVALUATE)
}

struct Function {
  const char *name;
  Exact (*exact)(double);
  double low, high;
  int error;
};
#define DESCRIBE(device, host, ...) {#device, [](double x) -> Exact { return host; }, __VA_ARGS__},

template <class T> bool is_near(T result, T exact, int steps) {
  if (exact == 0 && result == 0) return std::signbit(exact) == std::signbit(result);
  while (steps--) result = std::nextafter(result, exact);
  return result == exact || (result != result && exact != exact);
}

int main(int count, char **arguments) {
  const std::vector<Function> functions = {FUNCTIONS(DESCRIBE)};
  const unsigned samples = 256 * (count > 1 ? atoi(arguments[1]) : 1);
  std::mt19937_64 random(6);
  std::vector<double> xs;
  for (const Function &f : functions) {
    xs.insert(xs.end(), {NAN, f.low <= 0 ? 0 : f.low, f.low < 0 ? -0.0 : f.high, f.low <= 0 ? 1e-30 : f.high});
    while (xs.size() % samples) xs.push_back(f.low + (f.high - f.low) * (random() * 0x1p-64));
  }
  double *device = upload(xs);
  char *widths = zeros<char>(functions.size());
  evaluate<<<dim3(samples / 64, functions.size()), 64>>>(device, widths);
  std::vector<double> results = download(device, xs.size());
  std::vector<char> is_float = download(widths, functions.size());

  int wrong = 0;
  for (size_t i = 0; i < xs.size(); i++) {
    const Function &f = functions[i / samples];
    Exact exact = f.exact(xs[i]);
    if (is_float[i / samples] ? is_near<float>(results[i], exact, f.error) : is_near<double>(results[i], exact, f.error))
      continue;
    printf("%s at %a: %a, not %a\n", f.name, xs[i], results[i], (double)exact);
    wrong++;
  }
  return wrong != 0;
}
