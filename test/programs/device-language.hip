// Indices, launch macros, vector types, memory functions, and textures of each kind of element.
#include "device-results.h"
#include <algorithm>

struct Pair {
  int first, second;
  __device__ Pair(int value) : first(value), second(-value) {}
};

__device__ __noinline__ int flatten(dim3 at, dim3 size) {
  return (at.z * size.y + at.y) * size.x + at.x;
}

template <class T, int scale> __global__ __launch_bounds__(24, 2) void indices(T *out) {
  HIP_DYNAMIC_SHARED(int, mirror)
  uint3 at = threadIdx;
  int thread = flatten(dim3(at.x, at.y, at.z), blockDim), count = blockDim.x * blockDim.y * blockDim.z;
  mirror[thread] = at.x + 10 * at.y + 100 * hipThreadIdx_z;
  __syncthreads();
  if (thread == 5) out[flatten(blockIdx, gridDim)] = mirror[count - 1 - blockIdx.z] * scale + blockIdx.y;
}

__global__ void data(int *out, const int4 *in) {
  int4 a = __ldg(in), b = in[1];
  float2 f = make_float2(a.x, a.y);
  uchar3 c = make_uchar3(250, a.x, 0);
  f = 2 * f + f / 2 - 1;
  f *= -f;
  c += 10;
  int4 mixed = (a << 4 | b) % 100 ^ ~b;
  int4 before = a++;
  *out++ = f.x, *out++ = f.y, *out++ = c.x + c.y + c.z;
  *out++ = mixed.x, *out++ = mixed.w, *out++ = (before == in[0]) + 2 * (a != in[0]) + 4 * (a == b);

  alignas(Pair) char storage[2 * sizeof(Pair)];
  memset(storage, 1, sizeof storage);
  new (storage) Pair(std::max(a.z, b.z));
  std::memcpy(out, storage, b.x * sizeof(int));
}

template <class T> hipTextureObject_t texture(const std::vector<T> &texels, int width, int height) {
  hipResourceDesc resource = {};
  hipChannelFormatDesc format = hipCreateChannelDesc<T>();
  size_t row = width * sizeof(T);
  if (height < 0) {
    resource.resType = hipResourceTypeLinear;
    resource.res.linear = {upload(texels), format, row};
  } else {
    resource.resType = hipResourceTypeArray;
    CHECK(hipMallocArray(&resource.res.array.array, &format, width, height));
    CHECK(hipMemcpy2DToArray(resource.res.array.array, 0, 0, texels.data(), row, row,
                             std::max(height, 1), hipMemcpyHostToDevice));
  }
  hipTextureDesc sampling = {};
  hipTextureObject_t object;
  CHECK(hipCreateTextureObject(&object, &resource, &sampling, nullptr));
  return object;
}

__global__ void sample(long long *out, hipTextureObject_t shorts, hipTextureObject_t bytes,
                       hipTextureObject_t line, hipTextureObject_t plane) {
  *out++ = tex1Dfetch<short>(shorts, 1);
  uchar4 colour = tex1Dfetch<uchar4>(bytes, 1);
  *out++ = colour.x, *out++ = colour.w;
  unsigned word;
  tex1D(&word, line, 2.5f);
  *out++ = word;
  float4 point = tex2D<float4>(plane, 0.5f, 1.5f);
  *out++ = point.x, *out++ = point.w;
}

int main() {
  int *out = zeros<int>(12);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(indices<int, 10>), dim3(2, 3, 2), dim3(4, 3, 2),
                     24 * sizeof(int), 0, out);
  show(out, 12);

  hipLaunchKernelGGL(data, 1, 1, 0, 0, out, upload<int4>({{2, 4, 6, 8}, {3, 5, 9, 7}}));
  show(out, 9);

  long long *texels = zeros<long long>(6);
  sample<<<1, 1>>>(
      texels, texture<short>({1, -300}, 2, -1), texture<uchar4>({{}, {200, 2, 3, 255}}, 2, -1),
      texture<unsigned>({1, 2, 4000000000, 4}, 4, 0),
      texture<float4>({{1, 0, 0, 2}, {3, 0, 0, 4}, {5, 0, 0, -6}, {7, 0, 0, 8}}, 2, 2));
  show(texels, 6);
}
