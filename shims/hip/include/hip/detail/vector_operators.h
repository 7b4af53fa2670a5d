// HIP's element-wise operators on the vector types.
//
// Programs that came from CUDA bring their own. Ours are templates that match no better than a
// plain function would, which lets the program's operator win.
#pragma once

#include <hip/hip_vector_types.h>

namespace __hipspv {

template <class Vec> __HIPSPV_BOTH Vec splat(element_of<Vec> value) {
  Vec vector;
  for (int i = 0; i < vector_traits<Vec>::size; i++) element(vector, i) = value;
  return vector;
}

} // namespace __hipspv

#define __HIPSPV_BINARY(op)                                                                        \
  template <class Vec> __HIPSPV_BOTH __hipspv::if_vector<Vec> operator op(Vec a, Vec b) {          \
    for (int i = 0; i < __hipspv::vector_traits<Vec>::size; i++)                                   \
      __hipspv::element(a, i) op## = __hipspv::element(b, i);                                      \
    return a;                                                                                      \
  }                                                                                                \
  template <class Vec> __HIPSPV_BOTH Vec operator op(Vec a, __hipspv::element_of<Vec> b) {         \
    return operator op <Vec>(a, __hipspv::splat<Vec>(b));                                          \
  }                                                                                                \
  template <class Vec> __HIPSPV_BOTH Vec operator op(__hipspv::element_of<Vec> a, Vec b) {         \
    return operator op <Vec>(__hipspv::splat<Vec>(a), b);                                          \
  }                                                                                                \
  template <class Vec> __HIPSPV_BOTH __hipspv::if_vector<Vec> &operator op##=(Vec &a, Vec b) {     \
    return a = operator op <Vec>(a, b);                                                            \
  }                                                                                                \
  template <class Vec> __HIPSPV_BOTH Vec &operator op##=(Vec &a, __hipspv::element_of<Vec> b) {    \
    return a = operator op <Vec>(a, __hipspv::splat<Vec>(b));                                      \
  }

#define __HIPSPV_UNARY(op)                                                                         \
  template <class Vec> __HIPSPV_BOTH __hipspv::if_vector<Vec> operator op(Vec a) {                 \
    for (int i = 0; i < __hipspv::vector_traits<Vec>::size; i++)                                   \
      __hipspv::element(a, i) =                                                                    \
          static_cast<__hipspv::element_of<Vec>>(op __hipspv::element(a, i));                      \
    return a;                                                                                      \
  }

#define __HIPSPV_STEP(op)                                                                          \
  template <class Vec> __HIPSPV_BOTH __hipspv::if_vector<Vec> &operator op(Vec &a) {               \
    for (int i = 0; i < __hipspv::vector_traits<Vec>::size; i++) op __hipspv::element(a, i);       \
    return a;                                                                                      \
  }                                                                                                \
  template <class Vec> __HIPSPV_BOTH __hipspv::if_vector<Vec> operator op(Vec &a, int) {           \
    Vec before = a;                                                                                \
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

template <class Vec, class = __hipspv::if_vector<Vec>> __HIPSPV_BOTH bool operator==(Vec a, Vec b) {
  bool equal = true;
  for (int i = 0; i < __hipspv::vector_traits<Vec>::size; i++)
    equal &= __hipspv::element(a, i) == __hipspv::element(b, i);
  return equal;
}

template <class Vec, class = __hipspv::if_vector<Vec>> __HIPSPV_BOTH bool operator!=(Vec a, Vec b) {
  return !(a == b);
}
