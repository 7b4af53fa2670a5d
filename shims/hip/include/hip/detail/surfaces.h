// Reads and writes of arrays through surface objects. The first coordinate counts bytes.
#pragma once

#include "libc.h"
#include <hip/detail/handles.h>

namespace __hipspv {

// Null if the position is outside.
__device__ __attribute__((pure, nothrow)) void *locate(const void *surface, int bytes, int x, int y, int z,
                                                       int clamps) __asm__("hipspv.texture.locate");

template <class T> __HIPSPV_DEVICE T *surface_texel(__hipspv_surface surface, int x, int y, int z, int boundary) {
  enum { zero, clamp, trap };
  void *texel = locate((const void *)surface, sizeof(T), x, y, z, boundary == clamp);
  if (!texel && boundary == trap) __trap();
  return static_cast<T *>(texel);
}

} // namespace __hipspv

#define __HIPSPV_SURFACE(name, y, z, ...)                                                          \
  template <class T>                                                                               \
  __HIPSPV_DEVICE T surf##name##read(__hipspv_surface surface, __VA_ARGS__, int boundary = 2) {    \
    T *texel = __hipspv::surface_texel<T>(surface, x, y, z, boundary);                             \
    return texel ? *texel : T();                                                                   \
  }                                                                                                \
  template <class T>                                                                               \
  __HIPSPV_DEVICE void surf##name##read(T *out, __hipspv_surface surface, __VA_ARGS__,             \
                                        int boundary = 2) {                                        \
    T *texel = __hipspv::surface_texel<T>(surface, x, y, z, boundary);                             \
    *out = texel ? *texel : T();                                                                   \
  }                                                                                                \
  template <class T>                                                                               \
  __HIPSPV_DEVICE void surf##name##write(T value, __hipspv_surface surface, __VA_ARGS__,           \
                                         int boundary = 2) {                                       \
    if (T *texel = __hipspv::surface_texel<T>(surface, x, y, z, boundary)) *texel = value;         \
  }
__HIPSPV_SURFACE(1D, 0, 0, int x)
__HIPSPV_SURFACE(2D, y, 0, int x, int y)
__HIPSPV_SURFACE(3D, y, z, int x, int y, int z)
__HIPSPV_SURFACE(1DLayered, 0, layer, int x, int layer)
__HIPSPV_SURFACE(2DLayered, y, layer, int x, int y, int layer)
__HIPSPV_SURFACE(Cubemap, y, face, int x, int y, int face)
__HIPSPV_SURFACE(CubemapLayered, y, face, int x, int y, int face)
#undef __HIPSPV_SURFACE
