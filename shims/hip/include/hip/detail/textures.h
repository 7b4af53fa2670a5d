// Reads from texture objects. The `_chip_tex*` functions stay undefined: the plugin turns them into
// reads from an image through a sampler.
#pragma once

#include "texel.h"

namespace __hipspv {

typedef float position_2d __attribute__((ext_vector_type(2)));

// One texel's four channels, each of the 32-bit type `Wide`.
template <class Wide> struct texture_reader;

#define __HIPSPV_READER(Wide, suffix)                                                              \
  typedef Wide channels_##suffix __attribute__((ext_vector_type(4)));                              \
  extern "C" {                                                                                     \
  __device__ channels_##suffix _chip_tex1dfetch##suffix(hipTextureObject_t, int);                  \
  __device__ channels_##suffix _chip_tex1d##suffix(hipTextureObject_t, float);                     \
  __device__ channels_##suffix _chip_tex2d##suffix(hipTextureObject_t, position_2d);               \
  }                                                                                                \
  template <> struct texture_reader<Wide> {                                                        \
    __HIPSPV_DEVICE channels_##suffix read(hipTextureObject_t texture, int index) {                \
      return _chip_tex1dfetch##suffix(texture, index);                                             \
    }                                                                                              \
    __HIPSPV_DEVICE channels_##suffix read(hipTextureObject_t texture, float position) {           \
      return _chip_tex1d##suffix(texture, position);                                               \
    }                                                                                              \
    __HIPSPV_DEVICE channels_##suffix read(hipTextureObject_t texture, position_2d position) {     \
      return _chip_tex2d##suffix(texture, position);                                               \
    }                                                                                              \
  };
__HIPSPV_READER(int, i)
__HIPSPV_READER(unsigned, u)
__HIPSPV_READER(float, f)
#undef __HIPSPV_READER

template <class T, class Position>
__HIPSPV_DEVICE T read_texel(hipTextureObject_t texture, Position position) {
  typedef typename texel_traits<T>::element E;
  static_assert(channel_traits<E>::kind != hipChannelFormatKindNone && texel_traits<T>::size != 3,
                "a texel is one, two or four floats, or integers of at most 32 bits");
  auto wide = texture_reader<typename channel_traits<E>::wide>::read(texture, position);
  E channels[4] = {static_cast<E>(wide.x), static_cast<E>(wide.y), static_cast<E>(wide.z),
                   static_cast<E>(wide.w)};
  T texel;
  __builtin_memcpy(&texel, channels, sizeof(T));
  return texel;
}

} // namespace __hipspv

template <class T> __HIPSPV_DEVICE T tex1Dfetch(hipTextureObject_t texture, int index) {
  return __hipspv::read_texel<T>(texture, index);
}
template <class T> __HIPSPV_DEVICE T tex1D(hipTextureObject_t texture, float x) {
  return __hipspv::read_texel<T>(texture, x);
}
template <class T> __HIPSPV_DEVICE T tex2D(hipTextureObject_t texture, float x, float y) {
  return __hipspv::read_texel<T>(texture, __hipspv::position_2d{x, y});
}

template <class T> __HIPSPV_DEVICE void tex1Dfetch(T *out, hipTextureObject_t texture, int index) {
  *out = tex1Dfetch<T>(texture, index);
}
template <class T> __HIPSPV_DEVICE void tex1D(T *out, hipTextureObject_t texture, float x) {
  *out = tex1D<T>(texture, x);
}
template <class T>
__HIPSPV_DEVICE void tex2D(T *out, hipTextureObject_t texture, float x, float y) {
  *out = tex2D<T>(texture, x, y);
}
