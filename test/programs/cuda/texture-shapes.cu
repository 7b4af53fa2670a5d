// Volumes, layers, cubes, mipmaps, gathers and surfaces.
// EXCLUDE: contract=chipstar
#include "show.h"
#include <vector>

constexpr int probes = 8;

void fill(cudaArray_t array, int width, int height, int depth, float first) {
  std::vector<float> texels(width * height * depth);
  for (size_t i = 0; i < texels.size(); i++) texels[i] = first + 4 * i;
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(texels.data(), width * sizeof(float), width, height);
  copy.dstArray = array;
  copy.extent = make_cudaExtent(width, height, depth);
  copy.kind = cudaMemcpyHostToDevice;
  MUST(cudaMemcpy3D(&copy));
}

cudaResourceDesc array_of(int width, int height, int depth, unsigned flags) {
  cudaResourceDesc resource = {};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  MUST(cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(width, height, depth), flags));
  fill(resource.res.array.array, width, max(height, 1), max(depth, 1), 0);
  return resource;
}

cudaTextureObject_t texture_of(cudaResourceDesc resource, bool filters, bool is_normalized = false,
                               cudaTextureAddressMode mode = cudaAddressModeClamp) {
  cudaTextureDesc sampling = {};
  sampling.addressMode[0] = sampling.addressMode[1] = sampling.addressMode[2] = mode;
  sampling.filterMode = sampling.mipmapFilterMode = filters ? cudaFilterModeLinear : cudaFilterModePoint;
  sampling.normalizedCoords = is_normalized;
  sampling.maxMipmapLevelClamp = 2;
  cudaTextureObject_t texture;
  MUST(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  return texture;
}

template <class Read> __global__ void each(float *out, Read read) { out[threadIdx.x] = read(int(threadIdx.x)); }

template <class Read> void probe(const char *name, Read read) {
  float *out = zeros<float>(probes);
  each<<<1, probes>>>(out, read);
  show(name, out, probes);
}

int main() {
  cudaResourceDesc volume = array_of(4, 3, 2, cudaArraySurfaceLoadStore);
  for (bool filters : {false, true}) {
    auto t = texture_of(volume, filters);
    probe("volume", [=] __device__(int i) { return tex3D<float>(t, i * 0.5f, 3 - i * 0.5f, i * 0.5f - 1); });
    t = texture_of(volume, filters, true, cudaAddressModeWrap);
    probe("wrapped", [=] __device__(int i) { return tex3D<float>(t, i * 0.375f, 0.5f, i * -0.25f); });
    t = texture_of(array_of(4, 0, 3, cudaArrayLayered), filters);
    probe("lines", [=] __device__(int i) { return tex1DLayered<float>(t, i * 0.75f, i % 5); });
    t = texture_of(array_of(4, 2, 3, cudaArrayLayered), filters);
    probe("planes", [=] __device__(int i) { return tex2DLayered<float>(t, i * 0.5f, 1.25f, i % 3); });
    t = texture_of(array_of(4, 4, 6, cudaArrayCubemap), filters, true);
    probe("cube", [=] __device__(int i) {
      float major = i % 2 ? -8 : 8;
      return texCubemap<float>(t, i / 2 == 0 ? major : 3, i / 2 == 1 ? major : -5, i / 2 >= 2 ? major : 1);
    });
    t = texture_of(array_of(2, 2, 12, cudaArrayCubemap | cudaArrayLayered), filters, true);
    probe("cubes", [=] __device__(int i) { return texCubemapLayered<float>(t, 4, i % 4 - 1.5f, 1, i / 4); });

    cudaResourceDesc mipmap = {};
    mipmap.resType = cudaResourceTypeMipmappedArray;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    MUST(cudaMallocMipmappedArray(&mipmap.res.mipmap.mipmap, &format, make_cudaExtent(8, 4, 0), 3));
    for (int level = 0; level < 3; level++) {
      cudaArray_t array;
      MUST(cudaGetMipmappedArrayLevel(&array, mipmap.res.mipmap.mipmap, level));
      fill(array, 8 >> level, 4 >> level, 1, 1024 * level);
    }
    t = texture_of(mipmap, filters, true);
    probe("levels", [=] __device__(int i) { return tex2DLod<float>(t, 0.5f, 0.25f, i * 0.375f - 0.125f); });
  }

  auto t = texture_of(array_of(4, 4, 0, cudaArrayTextureGather), false);
  probe("gather", [=] __device__(int i) {
    float4 four = tex2Dgather<float4>(t, i < 4 ? 1.25f : 3.75f, i < 4 ? 2.75f : 0.25f);
    return i % 4 == 0 ? four.x : i % 4 == 1 ? four.y : i % 4 == 2 ? four.z : four.w;
  });

  cudaSurfaceObject_t s;
  MUST(cudaCreateSurfaceObject(&s, &volume));
  probe("zero", [=] __device__(int i) { return surf3Dread<float>(s, 4 * (i - 2), 1, 1, cudaBoundaryModeZero); });
  probe("clamp", [=] __device__(int i) { return surf3Dread<float>(s, 4 * (i - 2), i, 0, cudaBoundaryModeClamp); });
  probe("write", [=] __device__(int i) { return surf3Dwrite(-1.0f - i, s, 4 * i, 2, 1, cudaBoundaryModeZero), 0.0f; });
  t = texture_of(volume, false);
  probe("written", [=] __device__(int i) { return tex3D<float>(t, i % 4, 1 + i / 4, 1); });
}
