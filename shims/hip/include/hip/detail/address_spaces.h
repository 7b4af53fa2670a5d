// Where a pointer points, and the addresses that inline PTX takes.
#pragma once

#include "qualifiers.h"
#include <stddef.h>

namespace __hipspv {
__device__ __attribute__((const, nothrow)) bool is_shared(const void *) __asm__("hipspv.query.is_shared");
__device__ __attribute__((const, nothrow)) bool is_local(const void *) __asm__("hipspv.query.is_local");
} // namespace __hipspv

extern "C" __device__ __attribute__((const, nothrow)) unsigned __hipspv_dynamic_shared_size();

#define __HIPSPV_SPACE(name) __HIPSPV_REPLACEABLE __HIPSPV_DEVICE name
__HIPSPV_SPACE(unsigned) __isShared(const void *pointer) { return __hipspv::is_shared(pointer); }
__HIPSPV_SPACE(unsigned) __isLocal(const void *pointer) { return __hipspv::is_local(pointer); }
__HIPSPV_SPACE(unsigned) __isGlobal(const void *pointer) {
  return !__hipspv::is_shared(pointer) && !__hipspv::is_local(pointer);
}

__HIPSPV_SPACE(size_t) __cvta_generic_to_shared(const void *pointer) {
  return static_cast<unsigned>(reinterpret_cast<size_t>((const __attribute__((address_space(3))) void *)pointer));
}

__HIPSPV_SPACE(void *) __cvta_shared_to_generic(size_t address) {
  __asm__("cvta.shared.u64 %0, %0;" : "+r"(address));
  return reinterpret_cast<void *>(address);
}

// The property only tunes a cache.
__HIPSPV_SPACE(void *) __nv_associate_access_property(const void *pointer, unsigned long long) {
  return const_cast<void *>(pointer);
}

#define __HIPSPV_UNCHANGED(space)                                                                  \
  __HIPSPV_SPACE(size_t) __cvta_generic_to_##space(const void *pointer) {                          \
    return reinterpret_cast<size_t>(pointer);                                                      \
  }                                                                                                \
  __HIPSPV_SPACE(void *) __cvta_##space##_to_generic(size_t address) {                             \
    return reinterpret_cast<void *>(address);                                                      \
  }
__HIPSPV_UNCHANGED(global)
__HIPSPV_UNCHANGED(constant)
__HIPSPV_UNCHANGED(local)
#undef __HIPSPV_UNCHANGED
#undef __HIPSPV_SPACE
