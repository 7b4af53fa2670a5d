// HIP's element-wise operators on the vector types.
//
// CUDA has none, so many programs bring their own. Ours are templates that match no better than a
// plain function would, which lets the program's operator win.
#pragma once

#include <hip/hip_vector_types.h>

namespace __hipspv {

template <class V> using element_of = typename vector_traits<V>::element;
template <class V> using if_vector = typename vector_traits<V>::type;

template <class V> __HIPSPV_BOTH element_of<V> &element(V &vector, int index) {
  return reinterpret_cast<element_of<V> *>(&vector)[index];
}

template <class V> __HIPSPV_BOTH V splat(element_of<V> value) {
  V vector;
  for (int i = 0; i < vector_traits<V>::size; i++) element(vector, i) = value;
  return vector;
}

} // namespace __hipspv

#define __HIPSPV_BINARY(op)                                                                        \
  template <class V> __HIPSPV_BOTH __hipspv::if_vector<V> operator op(V a, V b) {                  \
    for (int i = 0; i < __hipspv::vector_traits<V>::size; i++)                                     \
      __hipspv::element(a, i) op## = __hipspv::element(b, i);                                      \
    return a;                                                                                      \
  }                                                                                                \
  template <class V> __HIPSPV_BOTH V operator op(V a, __hipspv::element_of<V> b) {                 \
    return operator op <V>(a, __hipspv::splat<V>(b));                                              \
  }                                                                                                \
  template <class V> __HIPSPV_BOTH V operator op(__hipspv::element_of<V> a, V b) {                 \
    return operator op <V>(__hipspv::splat<V>(a), b);                                              \
  }                                                                                                \
  template <class V> __HIPSPV_BOTH __hipspv::if_vector<V> &operator op##=(V &a, V b) {             \
    return a = operator op <V>(a, b);                                                              \
  }                                                                                                \
  template <class V> __HIPSPV_BOTH V &operator op##=(V &a, __hipspv::element_of<V> b) {            \
    return a = operator op <V>(a, __hipspv::splat<V>(b));                                          \
  }

#define __HIPSPV_UNARY(op)                                                                         \
  template <class V> __HIPSPV_BOTH __hipspv::if_vector<V> operator op(V a) {                       \
    for (int i = 0; i < __hipspv::vector_traits<V>::size; i++)                                     \
      __hipspv::element(a, i) = static_cast<__hipspv::element_of<V>>(op __hipspv::element(a, i));  \
    return a;                                                                                      \
  }

#define __HIPSPV_STEP(op)                                                                          \
  template <class V> __HIPSPV_BOTH __hipspv::if_vector<V> &operator op(V &a) {                     \
    for (int i = 0; i < __hipspv::vector_traits<V>::size; i++) op __hipspv::element(a, i);         \
    return a;                                                                                      \
  }                                                                                                \
  template <class V> __HIPSPV_BOTH __hipspv::if_vector<V> operator op(V &a, int) {                 \
    V before = a;                                                                                  \
    op a;                                                                                          \
    return before;                                                                                 \
  }

__HIPSPV_BINARY(+)
__HIPSPV_BINARY(-)
__HIPSPV_BINARY(*)
__HIPSPV_BINARY(/)
__HIPSPV_BINARY(%)
__HIPSPV_BINARY(&)
__HIPSPV_BINARY(|)
__HIPSPV_BINARY(^)
__HIPSPV_BINARY(<<)
__HIPSPV_BINARY(>>)
__HIPSPV_UNARY(+)
__HIPSPV_UNARY(-)
__HIPSPV_UNARY(~)
__HIPSPV_STEP(++)
__HIPSPV_STEP(--)
#undef __HIPSPV_STEP
#undef __HIPSPV_UNARY
#undef __HIPSPV_BINARY

template <class V, class = __hipspv::if_vector<V>> __HIPSPV_BOTH bool operator==(V a, V b) {
  bool equal = true;
  for (int i = 0; i < __hipspv::vector_traits<V>::size; i++)
    equal &= __hipspv::element(a, i) == __hipspv::element(b, i);
  return equal;
}

template <class V, class = __hipspv::if_vector<V>> __HIPSPV_BOTH bool operator!=(V a, V b) {
  return !(a == b);
}
