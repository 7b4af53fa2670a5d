// char1 to double4 and their make_ functions, with CUDA's sizes and alignments.
#pragma once

#include "detail/qualifiers.h"

#ifdef __cplusplus
namespace __hipspv {
// Has the members `type`, `element` and `size` for a vector type, and none for any other.
template <class Vec> struct vector_traits {};
template <class Vec> using element_of = typename vector_traits<Vec>::element;
template <class Vec> using if_vector = typename vector_traits<Vec>::type;

template <class Vec> __HIPSPV_BOTH element_of<Vec> &element(Vec &vector, int index) {
  return reinterpret_cast<element_of<Vec> *>(&vector)[index];
}
} // namespace __hipspv

#define __HIPSPV_TRAITS(V, T, count)                                                               \
  namespace __hipspv {                                                                             \
  template <> struct vector_traits<V> {                                                            \
    typedef V type;                                                                                \
    typedef T element;                                                                             \
    static constexpr int size = count;                                                             \
  };                                                                                               \
  }
#else
#define __HIPSPV_TRAITS(V, T, count)
#endif

#define __HIPSPV_LIST(...) __VA_ARGS__
#define __HIPSPV_VECTOR(V, T, count, alignment, members, parameters)                               \
  typedef struct __align__(alignment) V {                                                          \
    T __HIPSPV_LIST members;                                                                       \
  } V;                                                                                             \
  __HIPSPV_BOTH V make_##V parameters {                                                            \
    V made = {__HIPSPV_LIST members};                                                              \
    return made;                                                                                   \
  }                                                                                                \
  __HIPSPV_TRAITS(V, T, count)

#define __HIPSPV_VECTORS(name, T)                                                                  \
  __HIPSPV_VECTOR(name##1, T, 1, sizeof(T), (x), (T x))                                            \
  __HIPSPV_VECTOR(name##2, T, 2, 2 * sizeof(T), (x, y), (T x, T y))                                \
  __HIPSPV_VECTOR(name##3, T, 3, sizeof(T), (x, y, z), (T x, T y, T z))                            \
  __HIPSPV_VECTOR(name##4, T, 4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, (x, y, z, w),                 \
                  (T x, T y, T z, T w))

__HIPSPV_VECTORS(char, signed char)
__HIPSPV_VECTORS(uchar, unsigned char)
__HIPSPV_VECTORS(short, short)
__HIPSPV_VECTORS(ushort, unsigned short)
__HIPSPV_VECTORS(int, int)
__HIPSPV_VECTORS(uint, unsigned)
__HIPSPV_VECTORS(long, long)
__HIPSPV_VECTORS(ulong, unsigned long)
__HIPSPV_VECTORS(longlong, long long)
__HIPSPV_VECTORS(ulonglong, unsigned long long)
__HIPSPV_VECTORS(float, float)
__HIPSPV_VECTORS(double, double)

#undef __HIPSPV_VECTORS
#undef __HIPSPV_VECTOR
#undef __HIPSPV_LIST
#undef __HIPSPV_TRAITS

#if defined(__cplusplus) && !defined(__HIPSPV_CUDA)
#include "detail/vector_operators.h"
#endif
