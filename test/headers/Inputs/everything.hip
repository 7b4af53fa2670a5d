// Uses a little of every header, between or around the C++ library's.
#ifdef LIBRARY_FIRST
#include <algorithm>
#include <cmath>
#include <cstring>
#include <new>
#endif
#include <hip/hip_runtime.h>

#include <hip/device_functions.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_ext.h>
#include <hip/hip_fp8.h>
#include <hip/hip_math_constants.h>
#include <hip/math_functions.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <type_traits>

#define GIVES(Type, ...) static_assert(std::is_same<decltype(__VA_ARGS__), Type>::value, "")
#define OVERLOADS(in) \
  GIVES(float, in sin(1.0f)); GIVES(double, in sin(1.0)); GIVES(double, in sin(1)); \
  GIVES(float, in pow(1.0f, 1.0f)); GIVES(double, in pow(1.0f, 1)); GIVES(double, in pow(2, 1)); \
  GIVES(double, in fmax(1.0f, 1.0)); GIVES(double, in fma(1.0f, 1, 1.0)); \
  GIVES(float, in abs(1.0f)); GIVES(long, in abs(1l)); GIVES(long, in lround(1.0f)); \
  GIVES(float, in frexp(1.0f, nullptr)); GIVES(bool, in isnan(1.0f));

__global__ void kernel(float4 *out, int *count, hipTextureObject_t texture) {
  OVERLOADS(::)
  OVERLOADS(std::)
  GIVES(unsigned, threadIdx.x + 0);
  assert(blockIdx.x < gridDim.x);
  out[0] = 2 * tex2D<float4>(texture, std::pow(2, *count), std::erf(out->y)) - -out[1];
  out[1].x = __shfl_xor(std::atan2(out->x, 1.0), 1) + rsqrt(2) + std::hypot(3, 4) + std::abs(*count);
  atomicMax(&out->z, __syncthreads_or(__match_any_sync(~0u, out->w) != 0));
  atomicAdd(reinterpret_cast<size_t *>(out), 1);
  delete[] new int[*count];
  std::printf("%d", min(*count, warpSize));
}

namespace inside {
using namespace std;
__host__ __device__ double mixed(int i, float f, size_t size) {
  GIVES(unsigned, max(1, 1u));
  return min(i, 2) + max(f, 1.0) + min(size, size) + sqrt(f) + pow(f, i) + abs(i) + isinf(f);
}
} // namespace inside

void launch(float4 *out, hipStream_t stream) {
  OVERLOADS(::)
  OVERLOADS(std::)
  hipLaunchKernelGGL(kernel, 1, dim3(2, 2), 0, stream, out, nullptr, 0);
  (void)hipCreateChannelDesc<uchar2>();
}
