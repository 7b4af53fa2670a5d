// CUDA's functions on the four bytes or the two halves of a word. HIP lacks them, so a program may
// have its own.
#pragma once

#include <hip/hip_vector_types.h>

// In shims/hip/lib/packed_integers.cl.
#define __HIPSPV_DECLARE(name, ...)                                                                \
  __HIPSPV_REPLACEABLE __device__ unsigned name(__VA_ARGS__) __asm__("__hipspv" #name);
#define __HIPSPV_UNARY(name)                                                                       \
  __HIPSPV_DECLARE(name##2, unsigned) __HIPSPV_DECLARE(name##4, unsigned)
#define __HIPSPV_BINARY(name)                                                                      \
  __HIPSPV_DECLARE(name##2, unsigned, unsigned) __HIPSPV_DECLARE(name##4, unsigned, unsigned)
#define __HIPSPV_EITHER_SIGN(name) __HIPSPV_BINARY(name##s) __HIPSPV_BINARY(name##u)
#define __HIPSPV_COMPARISONS(name)                                                                 \
  __HIPSPV_BINARY(name##eq)                                                                        \
  __HIPSPV_BINARY(name##ne)                                                                        \
  __HIPSPV_EITHER_SIGN(name##ge)                                                                   \
  __HIPSPV_EITHER_SIGN(name##gt)                                                                   \
  __HIPSPV_EITHER_SIGN(name##le)                                                                   \
  __HIPSPV_EITHER_SIGN(name##lt)

__HIPSPV_UNARY(__vabs)
__HIPSPV_UNARY(__vabsss)
__HIPSPV_UNARY(__vneg)
__HIPSPV_UNARY(__vnegss)
__HIPSPV_BINARY(__vadd)
__HIPSPV_BINARY(__vaddss)
__HIPSPV_BINARY(__vaddus)
__HIPSPV_BINARY(__vsub)
__HIPSPV_BINARY(__vsubss)
__HIPSPV_BINARY(__vsubus)
__HIPSPV_BINARY(__vhaddu)
__HIPSPV_EITHER_SIGN(__vabsdiff)
__HIPSPV_EITHER_SIGN(__vavg)
__HIPSPV_EITHER_SIGN(__vmax)
__HIPSPV_EITHER_SIGN(__vmin)
__HIPSPV_EITHER_SIGN(__vsad)
__HIPSPV_COMPARISONS(__vcmp)
__HIPSPV_COMPARISONS(__vset)

#undef __HIPSPV_COMPARISONS
#undef __HIPSPV_EITHER_SIGN
#undef __HIPSPV_BINARY
#undef __HIPSPV_UNARY
#undef __HIPSPV_DECLARE

// Dot products added to `sum`, which wraps.
#define __HIPSPV_PRODUCTS(T, Bytes, Halves)                                                        \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T __dp4a(Bytes a, Bytes b, T sum) {                         \
    return T(unsigned(sum) + unsigned(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w));             \
  }                                                                                                \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T __dp2a_lo(Halves a, Bytes b, T sum) {                     \
    return T(unsigned(sum) + unsigned(a.x * b.x + a.y * b.y));                                     \
  }                                                                                                \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T __dp2a_hi(Halves a, Bytes b, T sum) {                     \
    return T(unsigned(sum) + unsigned(a.x * b.z + a.y * b.w));                                     \
  }                                                                                                \
  __HIPSPV_OF_WORDS(__dp4a, T, Bytes, Bytes)                                                       \
  __HIPSPV_OF_WORDS(__dp2a_lo, T, Halves, Bytes)                                                   \
  __HIPSPV_OF_WORDS(__dp2a_hi, T, Halves, Bytes)
#define __HIPSPV_OF_WORDS(name, T, A, B)                                                           \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T name(T a, T b, T sum) {                                   \
    return name(__builtin_bit_cast(A, a), __builtin_bit_cast(B, b), sum);                          \
  }
__HIPSPV_PRODUCTS(int, char4, short2)
__HIPSPV_PRODUCTS(unsigned, uchar4, ushort2)
#undef __HIPSPV_OF_WORDS
#undef __HIPSPV_PRODUCTS
