// Reads from texture objects. The plugin defines the functions that are only declared.
#pragma once

#include "texel.h"
#include <hip/detail/handles.h>

namespace __hipspv {

typedef float position_2d __attribute__((ext_vector_type(2)));

// One texel's four channels, each of the 32-bit type `Wide`.
template <class Wide> struct texture_reader;

#define __HIPSPV_READER(Wide, suffix)                                                              \
  typedef Wide channels_##suffix __attribute__((ext_vector_type(4)));                              \
  extern "C" {                                                                                     \
  __device__ channels_##suffix _chip_tex1dfetch##suffix(const void *, int);                      \
  __device__ channels_##suffix _chip_tex1d##suffix(const void *, float);                         \
  __device__ channels_##suffix _chip_tex2d##suffix(const void *, position_2d);                   \
  }                                                                                                \
  template <> struct texture_reader<Wide> {                                                        \
    __HIPSPV_DEVICE channels_##suffix read(__hipspv_texture texture, int index) {                  \
      return _chip_tex1dfetch##suffix((const void *)texture, index);                               \
    }                                                                                              \
    __HIPSPV_DEVICE channels_##suffix read(__hipspv_texture texture, float position) {             \
      return _chip_tex1d##suffix((const void *)texture, position);                                 \
    }                                                                                              \
    __HIPSPV_DEVICE channels_##suffix read(__hipspv_texture texture, position_2d position) {       \
      return _chip_tex2d##suffix((const void *)texture, position);                                 \
    }                                                                                              \
  };
__HIPSPV_READER(int, i)
__HIPSPV_READER(unsigned, u)
__HIPSPV_READER(float, f)
#undef __HIPSPV_READER

// `at` is x, y, z and the level. `passes/library/texture.cl` has the same numbers for the shapes.
enum texture_shape { line = 1, plane, volume, cube };
__device__ __attribute__((pure, nothrow)) channels_u sample(const void *texture, channels_f at, int layer,
                                                            texture_shape) __asm__("hipspv.texture.sample");
__device__ __attribute__((pure, nothrow)) channels_u gather(const void *texture, position_2d at,
                                                            int channel) __asm__("hipspv.texture.gather");

template <class T, class Channels> __HIPSPV_DEVICE T texel_of(Channels bits) {
  typedef typename texel_traits<T>::element E;
  static_assert(channel_traits<E>::kind != channelNone && texel_traits<T>::size != 3,
                "a texel is one, two or four floats, or integers of at most 32 bits");
  auto wide = __builtin_bit_cast(decltype(texture_reader<typename channel_traits<E>::wide>::read({}, 0)), bits);
  E channels[4] = {static_cast<E>(wide.x), static_cast<E>(wide.y), static_cast<E>(wide.z),
                   static_cast<E>(wide.w)};
  T texel;
  __builtin_memcpy(&texel, channels, sizeof(T));
  return texel;
}

template <class T, class Position>
__HIPSPV_DEVICE T read_texel(__hipspv_texture texture, Position position) {
  typedef typename channel_traits<typename texel_traits<T>::element>::wide Wide;
  return texel_of<T>(texture_reader<Wide>::read(texture, position));
}

} // namespace __hipspv

// Each function gives its result, or stores it through a first parameter.
#define __HIPSPV_FETCH(name, result, ...)                                                          \
  template <class T> __HIPSPV_DEVICE T name(__hipspv_texture texture, __VA_ARGS__) {               \
    return __hipspv::result;                                                                       \
  }                                                                                                \
  template <class T> __HIPSPV_DEVICE void name(T *out, __hipspv_texture texture, __VA_ARGS__) {    \
    *out = __hipspv::result;                                                                       \
  }
#define __HIPSPV_SAMPLE(shape, y, z, level, layer)                                                 \
  texel_of<T>(__hipspv::sample((const void *)texture, __hipspv::channels_f{x, y, z, level}, layer, \
                               __hipspv::shape))
#define __HIPSPV_LEVELS(name, shape, y, z, layer, ...)                                             \
  __HIPSPV_FETCH(name, __HIPSPV_SAMPLE(shape, y, z, 0, layer), __VA_ARGS__)                        \
  __HIPSPV_FETCH(name##Lod, __HIPSPV_SAMPLE(shape, y, z, level, layer), __VA_ARGS__, float level)

__HIPSPV_FETCH(tex1Dfetch, read_texel<T>(texture, index), int index)
__HIPSPV_FETCH(tex1D, read_texel<T>(texture, x), float x)
__HIPSPV_FETCH(tex2D, read_texel<T>(texture, (__hipspv::position_2d{x, y})), float x, float y)
__HIPSPV_FETCH(tex1DLod, __HIPSPV_SAMPLE(line, 0, 0, level, 0), float x, float level)
__HIPSPV_FETCH(tex2DLod, __HIPSPV_SAMPLE(plane, y, 0, level, 0), float x, float y, float level)
__HIPSPV_FETCH(tex2Dgather,
               texel_of<T>(__hipspv::gather((const void *)texture, __hipspv::position_2d{x, y}, channel)),
               float x, float y, int channel = 0)
__HIPSPV_LEVELS(tex3D, volume, y, z, 0, float x, float y, float z)
__HIPSPV_LEVELS(tex1DLayered, line, 0, 0, layer, float x, int layer)
__HIPSPV_LEVELS(tex2DLayered, plane, y, 0, layer, float x, float y, int layer)
__HIPSPV_LEVELS(texCubemap, cube, y, z, 0, float x, float y, float z)
__HIPSPV_LEVELS(texCubemapLayered, cube, y, z, layer, float x, float y, float z, int layer)
#undef __HIPSPV_LEVELS
#undef __HIPSPV_SAMPLE
#undef __HIPSPV_FETCH
