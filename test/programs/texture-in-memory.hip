// Texture objects in a struct, an array and a variable, with each mode of addressing and filtering.
// chipStar's runtime takes textures only as parameters.
// EXCLUDE: contract=chipstar
#include "texture.h"

struct Material { int scale; hipTextureObject_t colours; };
__device__ hipTextureObject_t current;

__global__ void held(int *out, Material material, const hipTextureObject_t *table) {
  int t = threadIdx.x;
  out[t] = material.scale * tex1Dfetch<float>(material.colours, t - 1);
  out[4 + t] = tex1Dfetch<float>(table[t % 2], t) + tex1Dfetch<float>(current, 3 - t);
  out[8 + t] = table[t % 2] == current;
}
__global__ void plane(int *out, Material material, float width, float height) {
  float x = -1.3f + 0.77f * threadIdx.x, y = 3.6f - 0.55f * threadIdx.x;
  out[threadIdx.x] = rintf(tex2D<float>(material.colours, x / width, y / height));
}
__global__ void narrow(int *out, Material raw, Material fractions) {
  char2 pair = tex1D<char2>(raw.colours, threadIdx.x);
  float2 fraction = tex1D<float2>(fractions.colours, threadIdx.x);
  out[threadIdx.x] = 1000 * pair.x + pair.y;
  out[2 + threadIdx.x] = rintf(10000 * fraction.x) + rintf(100 * fraction.y);
}

template <class T>
hipTextureObject_t array_texture(const std::vector<T> &texels, size_t width, size_t height, hipTextureDesc sampling) {
  hipChannelFormatDesc format = hipCreateChannelDesc<T>();
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  CHECK(hipMallocArray(&resource.res.array.array, &format, width, height));
  size_t row = width * sizeof(T);
  CHECK(hipMemcpy2DToArray(resource.res.array.array, 0, 0, texels.data(), row, row, height ? height : 1, hipMemcpyHostToDevice));
  hipTextureObject_t texture;
  CHECK(hipCreateTextureObject(&texture, &resource, &sampling, nullptr));
  return texture;
}

int main() {
  int *out = zeros<int>(12);
  hipTextureObject_t tens = linear_texture({10, 20, 30, 40}), ones = linear_texture({1, 2, 3, 4});
  CHECK(hipMemcpyToSymbol(HIP_SYMBOL(current), &ones, sizeof ones));
  held<<<1, 4>>>(out, {3, tens}, upload<hipTextureObject_t>({tens, ones}));
  show(out, 12);

  // Only x varies, so that the result does not depend on how two weights are combined.
  std::vector<float> ramp, grid;
  for (int i = 0; i < 12; i++) ramp.push_back(256 * (i % 4) * (i % 4)), grid.push_back(i + 1);
  for (auto mode : {hipAddressModeWrap, hipAddressModeClamp, hipAddressModeMirror, hipAddressModeBorder}) {
    hipTextureDesc sampling = {};
    sampling.addressMode[0] = sampling.addressMode[1] = mode;
    sampling.normalizedCoords = mode != hipAddressModeClamp;
    float width = sampling.normalizedCoords ? 4 : 1, height = sampling.normalizedCoords ? 3 : 1;
    plane<<<1, 10>>>(out, {1, array_texture(grid, 4, 3, sampling)}, width, height);
    show(out, 10);
    if (mode == hipAddressModeBorder) break;
    sampling.filterMode = hipFilterModeLinear;
    plane<<<1, 10>>>(out, {1, array_texture(ramp, 4, 3, sampling)}, width, height);
    show(out, 10);
  }

  std::vector<char2> pairs = {make_char2(-128, 5), make_char2(64, -127)};
  hipTextureDesc as_they_are = {}, as_fractions = {};
  as_fractions.readMode = hipReadModeNormalizedFloat;
  narrow<<<1, 2>>>(out, {1, array_texture(pairs, 2, 0, as_they_are)}, {1, array_texture(pairs, 2, 0, as_fractions)});
  show(out, 4);
}
