/* WMMA: products of small matrices, whose elements are spread over a warp. */
#pragma once

#include "cuda_bf16.h"

#define __CUDA_MMA_H__

#ifdef __HIP__
#include "hip/detail/matrix.h"

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
typedef __hipspv::tf32 tf32;
}

template <class T> struct __stored { typedef T type; };
template <> struct __stored<precision::tf32> { typedef float type; };

// Where an element lies. A line is a row, but for the second factor, whose lines are its columns.
struct __place {
  unsigned line, along;
};

template <class T, int lines, int length, int neighbours> struct __elements {
  typedef typename __stored<T>::type element_type, storage_element_type;
  static constexpr int num_elements = lines * length / warpSize, num_storage_elements = num_elements;

  __align__(8) element_type x[num_elements];

  __HIPSPV_DEVICE __place __place_of(int index) {
    unsigned lane = __hipspv::lane(), tile = index / neighbours;
    return {tile % (lines / 8) * 8 + lane / 4,
            (tile / (lines / 8) * 4 + lane % 4) * neighbours + index % neighbours};
  }

  __HIPSPV_DEVICE size_t __offset(int index, unsigned stride, bool lines_are_strided) {
    __place at = __place_of(index);
    return lines_are_strided ? size_t(at.line) * stride + at.along : size_t(at.along) * stride + at.line;
  }

  __device__ __HIPSPV_INLINE void __load(const element_type *from, unsigned stride, bool lines_are_strided) {
    __syncwarp();
#pragma unroll
    for (int i = 0; i < num_elements; i++) x[i] = from[__offset(i, stride, lines_are_strided)];
  }
};

template <class Use, int m, int n, int k, class T, class Layout = void> struct fragment;

template <int m, int n, int k, class T, class Layout>
struct fragment<matrix_a, m, n, k, T, Layout> : __elements<T, m, k, __hipspv::factor<T>::count> {};

template <int m, int n, int k, class T, class Layout>
struct fragment<matrix_b, m, n, k, T, Layout> : __elements<T, n, k, __hipspv::factor<T>::count> {};

template <int m, int n, int k, class T>
struct fragment<accumulator, m, n, k, T, void> : __elements<T, m, n, 2> {};

__HIPSPV_DEVICE float __float_to_tf32(float x) { return __hipspv::nearest_tf32(x); }

template <class Use, int m, int n, int k, class T, class Layout>
__HIPSPV_DEVICE void fill_fragment(fragment<Use, m, n, k, T, Layout> &matrix,
                                   const typename __stored<T>::type &value) {
#pragma unroll
  for (int i = 0; i < matrix.num_elements; i++) matrix.x[i] = value;
}

template <class Use, int m, int n, int k, class T, class Layout>
__HIPSPV_DEVICE void load_matrix_sync(fragment<Use, m, n, k, T, Layout> &matrix,
                                      const typename __stored<T>::type *from, unsigned stride) {
  static_assert(!__is_same(Use, accumulator), "an accumulator's layout is given as an argument");
  matrix.__load(from, stride, __is_same(Use, matrix_a) == __is_same(Layout, row_major));
}

template <int m, int n, int k, class T>
__HIPSPV_DEVICE void load_matrix_sync(fragment<accumulator, m, n, k, T> &matrix, const T *from,
                                      unsigned stride, layout_t layout) {
  matrix.__load(from, stride, layout == mem_row_major);
}

template <int m, int n, int k, class T>
__HIPSPV_DEVICE void store_matrix_sync(T *to, const fragment<accumulator, m, n, k, T> &matrix,
                                       unsigned stride, layout_t layout) {
  __syncwarp();
#pragma unroll
  for (int i = 0; i < matrix.num_elements; i++)
    to[matrix.__offset(i, stride, layout == mem_row_major)] = matrix.x[i];
  __syncwarp();
}

template <class T> struct __register { typedef unsigned type; };
template <> struct __register<double> { typedef double type; };

template <int m, int n, int k, class D, class T, class LayoutA, class LayoutB, class C>
__HIPSPV_DEVICE void mma_sync(fragment<accumulator, m, n, k, D> &d,
                              const fragment<matrix_a, m, n, k, T, LayoutA> &a,
                              const fragment<matrix_b, m, n, k, T, LayoutB> &b,
                              const fragment<accumulator, m, n, k, C> &c, bool saturates = false) {
  constexpr int steps = k / 4 / __hipspv::factor<T>::count;
  typename __register<T>::type first[m / 8 * steps], second[n / 8 * steps];
  __builtin_memcpy(first, a.x, sizeof first);
  __builtin_memcpy(second, b.x, sizeof second);
  typename __hipspv::summing<D>::type sums[m * n / warpSize];
#pragma unroll
  for (int i = 0; i < c.num_elements; i++) sums[i] = c.x[i];
  __hipspv::multiply_tiles<T, T, m / 8, n / 8, steps>(sums, first, second, saturates);
#pragma unroll
  for (int i = 0; i < d.num_elements; i++) d.x[i] = sums[i];
}

} // namespace wmma
} // namespace nvcuda
#endif
