// The channel format of a C++ type.
#pragma once

#include "texel.h"

// As in CUDA, a type that no texture can hold gives a format of no channels.
template <class T> inline hipChannelFormatDesc hipCreateChannelDesc() {
  typedef typename __hipspv::texel_traits<T>::element element;
  const hipChannelFormatKind kind = __hipspv::channel_traits<element>::kind;
  const int size = __hipspv::texel_traits<T>::size;
  if (kind == hipChannelFormatKindNone || size == 3) return {0, 0, 0, 0, hipChannelFormatKindNone};
  const int bits = 8 * sizeof(element);
  return {bits, size > 1 ? bits : 0, size > 2 ? bits : 0, size > 3 ? bits : 0, kind};
}
