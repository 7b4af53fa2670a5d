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

// SPIR-V has no cache hints, so this is a plain load.
template <class T> __HIPSPV_DEVICE T __ldg(const T *address) { return *address; }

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
