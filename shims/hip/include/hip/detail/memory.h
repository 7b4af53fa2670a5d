// Copies, fills, loads with a cache hint, and the device heap.
#pragma once

#include "qualifiers.h"

#include <new>
#include <stdlib.h>
#include <string.h>

__HIPSPV_DEVICE void *memcpy(void *to, const void *from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
__HIPSPV_DEVICE void *memset(void *to, int byte, size_t bytes) {
  return __builtin_memset(to, byte, bytes);
}

namespace __hipspv {
template <class T> struct not_deduced {
  typedef T type;
};

// One access that may not be left out or merged with another, in the widest pieces that fit.
template <class T> __HIPSPV_DEVICE void copy_volatile(T *to, const T *from) {
  typedef unsigned __attribute__((may_alias)) word;
  typedef unsigned long long __attribute__((may_alias)) pair;
  typedef unsigned short __attribute__((may_alias)) half_word;
#define __HIPSPV_COPY(Piece)                                                                       \
  for (size_t i = 0; i < sizeof(T) / sizeof(Piece); i++)                                           \
  reinterpret_cast<volatile Piece *>(to)[i] = reinterpret_cast<const volatile Piece *>(from)[i]
  if (alignof(T) >= 8) __HIPSPV_COPY(pair);
  else if (alignof(T) == 4) __HIPSPV_COPY(word);
  else if (alignof(T) == 2) __HIPSPV_COPY(half_word);
  else __HIPSPV_COPY(char);
#undef __HIPSPV_COPY
}
} // namespace __hipspv

// SPIR-V has no cache hints, so these are plain accesses.
template <class T> __HIPSPV_DEVICE T __ldg(const T *address) { return *address; }
template <class T> __HIPSPV_DEVICE T __ldca(const T *address) { return *address; }
template <class T> __HIPSPV_DEVICE T __ldcs(const T *address) { return *address; }
template <class T> __HIPSPV_DEVICE T __ldlu(const T *address) { return *address; }
#define __HIPSPV_STORE(name)                                                                       \
  template <class T>                                                                               \
  __HIPSPV_DEVICE void name(T *address, typename __hipspv::not_deduced<T>::type value)
__HIPSPV_STORE(__stwb) { *address = value; }
__HIPSPV_STORE(__stcs) { *address = value; }

// These bypass a cache, and programs use them to see what other blocks write.
template <class T> __HIPSPV_DEVICE T __ldcv(const T *address) {
  T value;
  __hipspv::copy_volatile(&value, address);
  return value;
}
template <class T> __HIPSPV_DEVICE T __ldcg(const T *address) { return __ldcv(address); }
__HIPSPV_STORE(__stwt) { __hipspv::copy_volatile(address, &value); }
__HIPSPV_STORE(__stcg) { __hipspv::copy_volatile(address, &value); }
#undef __HIPSPV_STORE

extern "C" {
__device__ __attribute__((malloc, nothrow)) void *__hipspv_malloc(size_t bytes);
__device__ __attribute__((nothrow)) void __hipspv_free(void *block);
}

__HIPSPV_DEVICE void *malloc(size_t bytes) { return __hipspv_malloc(bytes); }
__HIPSPV_DEVICE void free(void *block) { __hipspv_free(block); }

namespace std {
using ::free;
using ::malloc;
using ::memcpy;
using ::memset;
} // namespace std

#define __HIPSPV_ALLOCATORS(allocate, release)                                                     \
  __device__ __HIPSPV_INLINE void *operator allocate(size_t bytes) {                               \
    return malloc(bytes ? bytes : 1);                                                              \
  }                                                                                                \
  __device__ __HIPSPV_INLINE void *operator allocate(size_t bytes,                                 \
                                                     const std::nothrow_t &) noexcept {            \
    return malloc(bytes ? bytes : 1);                                                              \
  }                                                                                                \
  __device__ __HIPSPV_INLINE void *operator allocate(size_t, void *at) noexcept { return at; }     \
  __device__ __HIPSPV_INLINE void operator release(void *block) noexcept { free(block); }          \
  __device__ __HIPSPV_INLINE void operator release(void *block, size_t) noexcept { free(block); }  \
  __device__ __HIPSPV_INLINE void operator release(void *block, const std::nothrow_t &) noexcept { \
    free(block);                                                                                   \
  }                                                                                                \
  __device__ __HIPSPV_INLINE void operator release(void *, void *) noexcept {}

// Inline, so that a module which allocates nothing has no trace of the heap.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Winline-new-delete"
__HIPSPV_ALLOCATORS(new, delete)
__HIPSPV_ALLOCATORS(new[], delete[])
#pragma clang diagnostic pop
#undef __HIPSPV_ALLOCATORS
