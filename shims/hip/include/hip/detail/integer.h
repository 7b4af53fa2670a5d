// Integer and bit intrinsics.
#pragma once

#include "qualifiers.h"

#include <stdlib.h>

// CUDA defines the absolute value of the most negative number: it is that number.
__HIPSPV_DEVICE int abs(int x) { return __builtin_elementwise_abs(x); }
__HIPSPV_DEVICE long abs(long x) { return __builtin_elementwise_abs(x); }
__HIPSPV_DEVICE long long abs(long long x) { return __builtin_elementwise_abs(x); }
__HIPSPV_DEVICE long labs(long x) { return __builtin_elementwise_abs(x); }
__HIPSPV_DEVICE long long llabs(long long x) { return __builtin_elementwise_abs(x); }

namespace std {
using ::abs;
using ::labs;
using ::llabs;
} // namespace std

__HIPSPV_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
__HIPSPV_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__HIPSPV_DEVICE int __clz(int x) { return __builtin_clzg(static_cast<unsigned>(x), 32); }
__HIPSPV_DEVICE int __clzll(long long x) {
  return __builtin_clzg(static_cast<unsigned long long>(x), 64);
}
__HIPSPV_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
__HIPSPV_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }
__HIPSPV_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__HIPSPV_DEVICE unsigned long long __brevll(unsigned long long x) {
  return __builtin_bitreverse64(x);
}

#ifndef __HIPSPV_CUDA
// HIP's bit fields. The offset and the width are taken modulo the operand's width.
#define __HIPSPV_FIELDS(T, bits)                                                                   \
  __HIPSPV_DEVICE T __bitextract_u##bits(T x, unsigned offset, unsigned width) {                   \
    return width % bits ? x << -(offset + width) % bits >> -width % bits : 0;                      \
  }                                                                                                \
  __HIPSPV_DEVICE T __bitinsert_u##bits(T x, T field, unsigned offset, unsigned width) {           \
    T mask = ((static_cast<T>(1) << width % bits) - 1) << offset % bits;                           \
    return (x & ~mask) | (field << offset % bits & mask);                                          \
  }
__HIPSPV_FIELDS(unsigned, 32)
__HIPSPV_FIELDS(unsigned long, 64)
#undef __HIPSPV_FIELDS
#endif

// In shims/hip/lib/integer.cl.
extern "C" {
__device__ int __mul24(int, int);
__device__ unsigned __umul24(unsigned, unsigned);
__device__ int __mulhi(int, int);
__device__ unsigned __umulhi(unsigned, unsigned);
__device__ long long __mul64hi(long long, long long);
__device__ unsigned long long __umul64hi(unsigned long long, unsigned long long);
__device__ int __hadd(int, int);
__device__ int __rhadd(int, int);
__device__ unsigned __uhadd(unsigned, unsigned);
__device__ unsigned __urhadd(unsigned, unsigned);
__device__ unsigned __sad(int, int, unsigned);
__device__ unsigned __usad(unsigned, unsigned, unsigned);
__device__ unsigned __fns(unsigned mask, unsigned base, int offset);
__device__ unsigned __byte_perm(unsigned low, unsigned high, unsigned selector);
__device__ unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift);
}
