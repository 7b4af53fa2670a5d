// The product of matrices that a warp holds in its registers, in the layout of PTX's `mma`.
//
// A matrix is made of tiles with eight rows, or eight columns for the second factor. Four lanes in
// turn share a row of a tile, and each has one register of a factor, or two elements of a sum.
#pragma once

#include "language.h"

namespace __hipspv {

// The factors that C++ has no type for.
struct tf32;
template <bool is_signed> struct nibble;

__HIPSPV_DEVICE float nearest_tf32(float x) {
  unsigned bits = __float_as_uint(x);
  return __uint_as_float((__builtin_isfinite(x) ? bits + 0x1000 : bits) & ~0x1fffu);
}

// How many elements a register holds, and their values.
template <class T> struct factor {
  static constexpr int count = sizeof(T) < 4 ? 4 / sizeof(T) : 1;
  __HIPSPV_DEVICE T at(unsigned word, int index) {
    T elements[count];
    __builtin_memcpy(static_cast<void *>(elements), &word, sizeof word);
    return elements[index];
  }
};
template <> struct factor<double> {
  static constexpr int count = 1;
  __HIPSPV_DEVICE double at(double value, int) { return value; }
};
template <> struct factor<tf32> {
  static constexpr int count = 1;
  __HIPSPV_DEVICE float at(unsigned word, int) { return __uint_as_float(word & ~0x1fffu); }
};
template <bool is_signed> struct factor<nibble<is_signed>> {
  static constexpr int count = 8;
  __HIPSPV_DEVICE int at(unsigned word, int index) {
    return static_cast<int>(word >> 4 * index & 15) - (is_signed ? (word >> 4 * index & 8) * 2 : 0);
  }
};

// The type in which a sum is computed, and how it takes in the products.
template <class Sum> struct summing {
  typedef float type;
  __HIPSPV_DEVICE float start(Sum sum) { return sum; }
  __HIPSPV_DEVICE float step(float a, float b, float total) { return __builtin_fmaf(a, b, total); }
  __HIPSPV_DEVICE Sum end(Sum, float total, bool) { return total; }
};
template <> struct summing<double> {
  typedef double type;
  __HIPSPV_DEVICE double start(double sum) { return sum; }
  __HIPSPV_DEVICE double step(double a, double b, double total) { return __builtin_fma(a, b, total); }
  __HIPSPV_DEVICE double end(double, double total, bool) { return total; }
};
template <> struct summing<int> {
  typedef int type;
  __HIPSPV_DEVICE int start(int) { return 0; }
  __HIPSPV_DEVICE int step(int a, int b, int total) { return a * b + total; }
  __HIPSPV_DEVICE int end(int sum, int total, bool saturates) {
    return saturates ? __builtin_elementwise_add_sat(sum, total)
                     : static_cast<int>(static_cast<unsigned>(sum) + static_cast<unsigned>(total));
  }
};

// Adds the product to `sums`, whose tiles go down the columns. Each step has a register for each tile.
// The loop over a row's four lanes is unrolled into so many `copies`.
template <class A, class B, int rows, int columns, int steps, int copies = 4, class Sum, class Register>
__HIPSPV_DEVICE void multiply_tiles(Sum *sums, const Register *a, const Register *b, bool saturates) {
  typedef summing<Sum> adder;
  typename adder::type totals[2 * rows * columns];
#pragma unroll
  for (int i = 0; i < 2 * rows * columns; i++) totals[i] = adder::start(sums[i]);
#pragma unroll
  for (int step = 0; step < steps; step++)
#pragma unroll copies
    for (int part = 0; part < 4; part++) {
      Register from_a[rows], from_b[2 * columns];
#pragma unroll
      for (int i = 0; i < rows; i++) from_a[i] = shuffle(all_lanes, a[step * rows + i], (lane() & ~3u) | part);
#pragma unroll
      for (int i = 0; i < 2 * columns; i++)
        from_b[i] = shuffle(all_lanes, b[step * columns + i / 2], lane() % 4 * 8 + i % 2 * 4 + part);
#pragma unroll
      for (int i = 0; i < 2 * rows * columns * factor<A>::count; i++) {
        int sum = i % (2 * rows * columns), element = i / (2 * rows * columns);
        totals[sum] = adder::step(factor<A>::at(from_a[sum / 2 % rows], element),
                                  factor<B>::at(from_b[sum / 2 / rows * 2 + sum % 2], element), totals[sum]);
      }
    }
#pragma unroll
  for (int i = 0; i < 2 * rows * columns; i++) sums[i] = adder::end(sums[i], totals[i], saturates);
}

} // namespace __hipspv
