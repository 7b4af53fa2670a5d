// A long double has the host's size and format in memory, and is computed in double.
#include "../case.h"
#include <cfloat>
#include <cmath>
#include <cstddef>

struct Sample {
  char tag;
  long double value;
  int after;
};

NOINLINE long double halve(long double x) { return x / 2; }

__global__ void compute(Sample one, long double scale, Sample *samples, int *out) {
  long double (*volatile chosen)(long double) = halve;
  long double local[3] = {1.5L, scale, one.value};
  samples[0].value = chosen(local[one.after] * -local[0]) + one.after;
  samples[1] = samples[2];
  out[0] = sizeof(Sample), out[1] = alignof(std::max_align_t), out[2] = samples[2].after;
  out[3] = __builtin_fabsl(-scale) > 3, out[4] = __builtin_sqrtl(scale), out[5] = scale * 1e30L;
  printf("%.2Lf\n", one.value);
}

__global__ void convert(const long double *from, double *narrow, long double *wide) {
  narrow[threadIdx.x] = from[threadIdx.x];
  wide[threadIdx.x] = narrow[threadIdx.x];
}

int main() {
  const long double exact = 1 + LDBL_EPSILON;
  std::vector<Sample> samples = {{}, {}, {'c', exact, 7}};
  Sample *on_device = upload(samples);
  int *out = zeros<int>(6);
  compute<<<1, 1>>>({'a', 10, 2}, 4, on_device, out);
  show(out, 6);
  CHECK(hipMemcpy(samples.data(), on_device, 3 * sizeof(Sample), hipMemcpyDeviceToHost));
  printf("%Lg %d\n", samples[0].value, samples[1].value == exact);

  std::vector<long double> from = {0, -0.0L, -1.0L / 3, DBL_MAX, DBL_MIN, 12 * DBL_TRUE_MIN, LDBL_MAX,
                                   LDBL_MIN, -INFINITY, NAN}, wide(from.size());
  long double *results = upload(wide);
  convert<<<1, from.size()>>>(upload(from), zeros<double>(from.size()), results);
  CHECK(hipMemcpy(wide.data(), results, wide.size() * sizeof(long double), hipMemcpyDeviceToHost));
  for (size_t i = 0; i < from.size(); i++) {
    long double wanted = double(from[i]);
    bool same = wide[i] == wanted ? std::signbit(wide[i]) == std::signbit(wanted) : wanted != wanted && wide[i] != wide[i];
    if (!same) printf("%La became %La\n", from[i], wide[i]);
  }
}
