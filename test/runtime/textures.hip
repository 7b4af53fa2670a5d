// Texture objects over each kind of memory, with each addressing, filtering and read mode.
//
// RUN: hipcc -O1 %s -o %t
// RUN: %cpu %t
// RUN: %pocl %t
// RUN: %intel %t
// RUN: env HIPSPV_OPTIONS=contract=chipstar hipcc -O1 -DIMAGES %s -o %t.chipstar
// RUN: %intel %t.chipstar
#include <hip/hip_runtime.h>
#include "Inputs/check.h"

using Floats = std::vector<float>;

__global__ void fetch(float *out, hipTextureObject_t t, const float *at) {
  if (at) out[threadIdx.x] = tex1Dfetch<float>(t, (int)at[threadIdx.x]);
}
__global__ void line(float *out, hipTextureObject_t t, const float *at) {
  out[threadIdx.x] = tex1D<float>(t, at[threadIdx.x]);
}
__global__ void plane(float *out, hipTextureObject_t t, const float *at) {
  out[threadIdx.x] = tex2D<float>(t, at[2 * threadIdx.x], at[2 * threadIdx.x + 1]);
}
__global__ void integers(float *out, hipTextureObject_t bytes, hipTextureObject_t pairs) {
  uchar4 four = tex1Dfetch<uchar4>(bytes, 1);
  int2 two = tex1Dfetch<int2>(pairs, 1);
  out[0] = four.x, out[1] = four.w, out[2] = two.x, out[3] = two.y;
}

template <class Kernel> bool reads(Kernel launch, hipTextureObject_t t, Floats at, Floats wanted) {
  float *out = zeros<float>(wanted.size());
  LAUNCH(hipSuccess, launch(wanted.size(), out, t, upload(at)));
  return holds(out, wanted);
}
#define READS(kernel, ...) \
  CHECK(reads([](int n, float *o, hipTextureObject_t t, float *at) { kernel<<<1, n>>>(o, t, at); }, __VA_ARGS__))

hipTextureDesc modes(hipTextureAddressMode address, bool normalized = false, bool filter = false) {
  hipTextureDesc d = {};
  d.addressMode[0] = d.addressMode[1] = address;
  d.normalizedCoords = normalized;
  d.filterMode = filter ? hipFilterModeLinear : hipFilterModePoint;
  return d;
}

hipTextureObject_t texture(hipResourceDesc resource, hipTextureDesc d = {}, hipError_t code = hipSuccess) {
  hipTextureObject_t t = nullptr;
  FAILS(code, hipCreateTextureObject(&t, &resource, &d, nullptr));
  return t;
}

template <class T> hipResourceDesc linear(void *data, size_t count) {
  hipResourceDesc r = {hipResourceTypeLinear};
  r.res.linear = {data, hipCreateChannelDesc<T>(), count * sizeof(T)};
  return r;
}

hipResourceDesc array_of(const Floats &values, size_t width, size_t height) {
  hipResourceDesc r = {hipResourceTypeArray};
  hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  OK(hipMallocArray(&r.res.array.array, &format, width, height));
  OK(hipMemcpyToArray(r.res.array.array, 0, 0, values.data(), values.size() * 4, hipMemcpyHostToDevice));
  return r;
}

void linear_memory() {
  const int count = 1 << 20; // Wider than any one-dimensional image.
  float *data = zeros<float>(count), value = 5;
  hipTextureObject_t t = texture(linear<float>(data, count));
  OK(hipMemcpy(data + count - 1, &value, 4, hipMemcpyHostToDevice));
  READS(fetch, t, {count - 1, 0, count}, {5, 0, 0});
  OK(hipMemcpy(data, &value, 4, hipMemcpyHostToDevice));
  READS(fetch, t, {0, -1}, {5, 0});

  unsigned char *bytes = upload<unsigned char>({0, 255, 0, 0, 200, 2, 3, 4});
  float *out = zeros<float>(4);
  LAUNCH(hipSuccess, integers<<<1, 1>>>(out, texture(linear<uchar4>(bytes, 2)),
                                        texture(linear<int2>(upload<int>({0, 0, -7, 8}), 2))));
  CHECK(holds(out, {200, 4, -7, 8}));
  hipTextureDesc scaled = {};
  scaled.readMode = hipReadModeNormalizedFloat;
  READS(fetch, texture(linear<unsigned char>(bytes, 8), scaled), {0, 1}, {0, 1});

  LAUNCH(hipSuccess, fetch<<<1, 1>>>(out, nullptr, nullptr));
  OK(hipDestroyTextureObject(t));
  FAILS(hipErrorInvalidValue, hipDestroyTextureObject(t));
  LAUNCH(hipErrorInvalidHandle, fetch<<<1, 1>>>(out, t, nullptr));
  READS(fetch, texture(linear<float>(data, count + 1), {}), {count}, {0});
  texture(linear<float>(data + 1, 4), {}, hipErrorInvalidValue);
  texture(linear<float>(&value, 1), {}, hipErrorInvalidValue);
  texture(linear<float3>(data, 4), {}, hipErrorInvalidChannelDescriptor);
}

void arrays() {
  hipResourceDesc row = array_of({10, 20, 30, 40}, 4, 0);
  READS(line, texture(row, modes(hipAddressModeClamp)), {-3, 1.5, 9}, {10, 20, 40});
  READS(line, texture(row, modes(hipAddressModeWrap)), {-3, 1.5, 9}, {10, 20, 40});
  READS(line, texture(row, modes(hipAddressModeBorder)), {-0.5, 1.5, 4}, {0, 20, 0});
  READS(line, texture(row, modes(hipAddressModeWrap, true)), {-0.125, 0.375, 1.125}, {40, 20, 10});
  READS(line, texture(row, modes(hipAddressModeMirror, true)), {-0.375, 1.125}, {20, 40});
  READS(line, texture(row, modes(hipAddressModeClamp, false, true)), {0, 1, 1.75, 5}, {10, 15, 22.5, 40});

  hipResourceDesc square = array_of({1, 2, 3, 4}, 2, 2);
  hipTextureObject_t t = texture(square, modes(hipAddressModeClamp));
  READS(plane, t, {1, 0, 0, 1, 5, 5}, {2, 3, 4});
  READS(line, t, {1}, {2});
  READS(plane, texture(square, modes(hipAddressModeClamp, true, true)), {0.5, 0.5}, {2.5});
  READS(plane, texture(square, modes(hipAddressModeBorder)), {1, 1, 1, 2, -1, 0}, {4, 0, 0});
  float column[] = {8, 9}, back[4];
  hipArray_t array = square.res.array.array;
  OK(hipMemcpy2DToArray(array, 4, 0, column, 4, 4, 2, hipMemcpyHostToDevice));
  READS(plane, t, {1, 0, 0, 1, 5, 5}, {8, 3, 9});
  OK(hipMemcpy2DFromArray(back, 8, array, 0, 0, 8, 2, hipMemcpyDeviceToHost));
  CHECK(back[0] == 1 && back[3] == 9);
  FAILS(hipErrorInvalidValue, hipMemcpy2DToArray(array, 4, 0, back, 8, 8, 1, hipMemcpyHostToDevice));
  FAILS(hipErrorInvalidValue, hipMemcpyToArray(array, 4, 0, back, 16, hipMemcpyHostToDevice));

  hipTextureDesc mixed = modes(hipAddressModeWrap, true), colored = modes(hipAddressModeBorder);
  mixed.addressMode[1] = hipAddressModeClamp;
  colored.borderColor[0] = 1;
#ifdef IMAGES
  LAUNCH(hipErrorNotSupported, plane<<<1, 1>>>(nullptr, texture(square, mixed), nullptr));
#else
  READS(plane, texture(square, mixed), {1.25, 1.25}, {3});
#endif
  texture(square, colored, hipErrorNotSupported);
  OK(hipFreeArray(row.res.array.array));
  texture(row, {}, hipErrorInvalidHandle);
}

void pitched_memory() {
  float *data, values[] = {1, 2, 3, 4, 5, 6};
  size_t pitch;
  OK(hipMallocPitch(&data, &pitch, 12, 2));
  hipResourceDesc r = {hipResourceTypePitch2D};
  r.res.pitch2D = {data, hipCreateChannelDesc<float>(), 3, 2, pitch};
  hipTextureObject_t t = texture(r);
  OK(hipMemcpy2D(data, pitch, values, 12, 12, 2, hipMemcpyHostToDevice));
  READS(plane, t, {2, 0, 0, 1, 7, 1}, {3, 4, 6});
  OK(hipMemset(data, 0, 12));
  READS(plane, t, {2, 0, 0, 1}, {0, 4});
  r.res.pitch2D.desc = hipCreateChannelDesc<int>();
  texture(r, modes(hipAddressModeClamp, false, true), hipErrorInvalidValue);
}

#ifndef IMAGES
__global__ void ends(float *out, hipTextureObject_t t, int count) {
  int places[] = {count - 1, count - 2, count, -1, 1 << 30};
  out[threadIdx.x] = t ? tex1Dfetch<unsigned char>(t, places[threadIdx.x]) : -1;
}

void beyond_images() {
  // A float cannot tell these indices apart.
  const int count = (1 << 24) + 2;
  unsigned char *bytes = zeros<unsigned char>(count);
  OK(hipMemset(bytes + count - 1, 7, 1));
  float *out = zeros<float>(5);
  LAUNCH(hipSuccess, ends<<<1, 5>>>(out, texture(linear<unsigned char>(bytes, count)), count));
  CHECK(holds(out, {7, 0, 0, 0, 0}));
  LAUNCH(hipSuccess, ends<<<1, 1>>>(out, nullptr, 0));
  CHECK(holds(out, {-1}));

  hipResourceDesc tall = {hipResourceTypePitch2D};
  tall.res.pitch2D = {bytes, hipCreateChannelDesc<unsigned char>(), 256, 65000, 256};
  hipTextureDesc scaled = {};
  scaled.readMode = hipReadModeNormalizedFloat;
  OK(hipMemset(bytes + 64999 * 256 + 3, 255, 1));
  READS(plane, texture(tall, scaled), {3, 64999, 3, 64998}, {1, 0});

  // Weights are multiples of 1/256 in every mode: 0.3 of a texel is 77 steps.
  hipResourceDesc row = array_of({256, 512, 768, 1024}, 4, 0), column = array_of({256, 512, 768, 1024}, 1, 4);
  float before = -0.2f / 4, inside = 0.8f / 4;
  std::pair<hipTextureAddressMode, float> edges[] = {
      {hipAddressModeClamp, 256}, {hipAddressModeMirror, 256}, {hipAddressModeBorder, 77}, {hipAddressModeWrap, 793}};
  for (auto [mode, edge] : edges) {
    READS(line, texture(row, modes(mode, true, true)), {inside, before}, {333, edge});
    READS(plane, texture(column, modes(mode, true, true)), {0.5, inside, 0.5, before}, {333, edge});
  }
}
#endif

int main() {
  linear_memory();
  arrays();
  pitched_memory();
#ifndef IMAGES
  beyond_images();
#endif
  return failures;
}
