// Linear filtering between texels 0 and 65536. CUDA's weights have 8 bits, so results are multiples of 256.
// chipStar's contract reads images, which the driver filters as precisely as it likes.
// EXCLUDE: contract=chipstar
#include "../case.h"

__global__ void k(hipTextureObject_t texture, int *out) {
  out[threadIdx.x] = __float2int_rn(tex2D<float>(texture, 0.6f + 0.2f * threadIdx.x, 0.5f));
}
int main() {
  float texels[2] = {0, 65536};
  hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  hipArray_t array;
  CHECK(hipMallocArray(&array, &format, 2, 1));
  CHECK(hipMemcpy2DToArray(array, 0, 0, texels, sizeof texels, sizeof texels, 1, hipMemcpyHostToDevice));
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  hipTextureDesc sampling = {};
  sampling.filterMode = hipFilterModeLinear;
  sampling.addressMode[0] = sampling.addressMode[1] = hipAddressModeClamp;
  hipTextureObject_t texture;
  CHECK(hipCreateTextureObject(&texture, &resource, &sampling, nullptr));
  int *out = zeros<int>(4);
  k<<<1, 4>>>(texture, out);
  show(out, 4);
}
