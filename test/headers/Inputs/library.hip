// The C++ library in kernels, and what HIP has and CUDA lacks. Each fact is checked on both sides.
#include "../../programs/device-results.h"
#include <algorithm>
#include <complex>
#include <hip/hip_bfloat16.h>
#include <hip/hip_ext.h>
#include <hip/hip_fp8.h>
#include <hip/hip_math_constants.h>
#include <limits>

typedef std::complex<float> Single;
typedef std::complex<double> Double;

template <class T> __host__ __device__ bool near(std::complex<T> a, double real, double imaginary) {
  return std::abs(a - std::complex<T>(real, imaginary)) < 32 * std::numeric_limits<T>::epsilon();
}
__host__ __device__ bool is_infinite(Single a) { return std::isinf(a.real()) || std::isinf(a.imag()); }
#define FNUZ(x, limit, kind) __hip_cvt_float_to_fp8(x, __HIP_##limit, __HIP_##kind##_FNUZ)

#define FACTS(X) \
  X(s * Single(1, -2) == Single(11, -2)) X(near(d / Double(1, 2), 2.2, -0.4)) \
  X(near(d * 1e300 / Double(0, 1e300), 4, -3)) X(is_infinite(Single(huge, huge) * Single(one, 0))) \
  X(is_infinite(s / Single(one - 1))) X(s / Single(huge, huge) == Single(0)) \
  X(std::abs(s) == 5 && std::norm(d) > 24.9) X(near(std::sqrt(d), 2, 1)) X(near(std::exp(std::log(s)), 3, 4)) \
  X(near(std::polar(2.0, HIP_PIO2 * one), 0, 2)) X(near(std::pow(d, 2) / 25.0, -0.28, 0.96)) \
  X(near(std::sin(std::asin(s / 8.0f)), 0.375, 0.5)) \
  X(std::min(one, 0.5f) == 0.5f) X(std::max(one, 2.0f, [](float a, float b) { return a > b; }) == 1) \
  X(std::fpclassify(one * std::numeric_limits<float>::denorm_min()) == FP_SUBNORMAL) \
  X(std::isnan(HIP_NAN_F * one) && HIP_PI_F == float(M_PI) && HIP_LN2 == M_LN2) \
  X(hip_bfloat16(one + 0.006f).data == 0x3f81) X(hip_bfloat16(one + 0.006f, hip_bfloat16::truncate) == 1) \
  X(hip_bfloat16(one) / hip_bfloat16(3) == 0.333984375f) X(float(__half(-hip_bfloat16(one))) == -1) \
  X(FNUZ(one, NOSAT, E4M3) == 0x40) X(FNUZ(-0.0f * one, NOSAT, E5M2) == 0) \
  X(FNUZ(250 * one, NOSAT, E4M3) == 0x80) X(FNUZ(-250 * one, SATFINITE, E4M3) == 0xff) \
  X(__hip_fp8_e5m2_fnuz(1e9 * one) == 57344) X(__hip_fp8_e4m3_fnuz(0.001f * one) * 1024 == 1) \
  X(float4(__hip_fp8x4_e4m3_fnuz(make_float4(one, 2, -3, 17))) == make_float4(1, 2, -3, 16))
#define ON_DEVICE(X) \
  X(__bitextract_u32(0xabcdu * unsigned(one), 4, 8) == 0xbc) \
  X(__bitinsert_u64(~0ul, unsigned(one), 36, 8) == 0xfffff01ffffffffful) \
  X(powif(-2 * one, 3) == -8 && float2(__float2bfloat162_rn(one)).y == 1) \
  X(__lanemask_lt() == 7 && __lanemask_eq() == 8 && __lanemask_gt() == ~15u) \
  X(unsafeAtomicMax(cell, 5.0f) == 0 && safeAtomicMin(cell, 2.0f) == 5 && *cell == 2)

#define EXPECT(...) if (!(__VA_ARGS__)) printf("false: %s\n", #__VA_ARGS__), ++*wrong;

__host__ __device__ void check(float one, int *wrong) {
  Single s(3 * one, 4);
  Double d(3, 4 * one);
  float huge = one * HIP_INF_F;
  FACTS(EXPECT)
}

__global__ void kernel(float one, float *cell, int *wrong) {
  if (threadIdx.x < 3) return;
  check(one, wrong);
  ON_DEVICE(EXPECT)
  --*wrong;
}

// Warp functions make the driver run 32 lanes at once, and then it lacks some built-ins in a branch.
__global__ void in_branch(double one, int *wrong) {
  int n = __shfl_xor(int(threadIdx.x), 1);
  if (n % 5 == 2) EXPECT(ilogb(ldexp(one, n - 1070)) + 1070 == ilogbf(ldexpf(one, n)))
}

int main(int one, char **) {
  int *wrong = upload(std::vector<int>{1}), on_host = 0;
  hipEvent_t start, stop;
  float elapsed;
  CHECK(hipEventCreate(&start));
  CHECK(hipEventCreate(&stop));
  hipExtLaunchKernelGGL(kernel, 1, 4, 0, 0, start, stop, 0, one, zeros<float>(1), wrong);
  in_branch<<<1, 32>>>(one, wrong);
  check(one, &on_host);
  int on_device = download(wrong, 1)[0];
  CHECK(hipEventElapsedTime(&elapsed, start, stop));
  return on_host || on_device;
}
