// The types that a texture can hold: 8-, 16- and 32-bit numbers, alone or in vectors.
#pragma once


#include <hip/hip_vector_types.h>

namespace __hipspv {

// The `element` type and `size` of a texel; a scalar counts as a vector of one.
template <class T, class = T> struct texel_traits {
  typedef T element;
  static constexpr int size = 1;
};
template <class Vec> struct texel_traits<Vec, if_vector<Vec>> : vector_traits<Vec> {};

// The numbers of `hipChannelFormatKind`.
enum channel_kind { channelSigned, channelUnsigned, channelFloat, channelNone };

// `wide` is the 32-bit type that a channel is read as.
template <class T> struct channel_traits {
  typedef unsigned wide;
  static constexpr channel_kind kind = channelNone;
};

#define __HIPSPV_CHANNEL(T, Wide, format)                                                          \
  template <> struct channel_traits<T> {                                                           \
    typedef Wide wide;                                                                             \
    static constexpr channel_kind kind = channel##format;                     \
  };
#ifdef __CHAR_UNSIGNED__
__HIPSPV_CHANNEL(char, unsigned, Unsigned)
#else
__HIPSPV_CHANNEL(char, int, Signed)
#endif
__HIPSPV_CHANNEL(signed char, int, Signed)
__HIPSPV_CHANNEL(short, int, Signed)
__HIPSPV_CHANNEL(int, int, Signed)
__HIPSPV_CHANNEL(unsigned char, unsigned, Unsigned)
__HIPSPV_CHANNEL(unsigned short, unsigned, Unsigned)
__HIPSPV_CHANNEL(unsigned, unsigned, Unsigned)
__HIPSPV_CHANNEL(float, float, Float)
#undef __HIPSPV_CHANNEL

} // namespace __hipspv
