// Atomic functions: relaxed, as in CUDA, and plain LLVM instructions for the plugin to lower.
#pragma once

#include <hip/hip_vector_types.h>

#define __HIPSPV_FETCH(name, builtin, scope, T)                                                    \
  __HIPSPV_DEVICE T name(T *address, T value) {                                                    \
    return builtin(address, value, __ATOMIC_RELAXED, scope);                                       \
  }

#define __HIPSPV_SWAP_IF_EQUAL(name, scope, T)                                                     \
  __HIPSPV_DEVICE T name(T *address, T expected, T value) {                                        \
    __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED,              \
                                         __ATOMIC_RELAXED, scope);                                 \
    return expected;                                                                               \
  }

// Stores `next`, an expression of `old` and `limit`.
#define __HIPSPV_WRAPPING(name, scope, next)                                                       \
  __HIPSPV_DEVICE unsigned name(unsigned *address, unsigned limit) {                               \
    unsigned old = __hip_atomic_load(address, __ATOMIC_RELAXED, scope);                            \
    while (!__hip_atomic_compare_exchange_strong(address, &old, next, __ATOMIC_RELAXED,            \
                                                 __ATOMIC_RELAXED, scope)) {                       \
    }                                                                                              \
    return old;                                                                                    \
  }

// `prefix` is empty, or __HIPSPV_REPLACEABLE for a type that programs often write their own for.
#define __HIPSPV_ONE_ATOMIC(prefix, Name, operation, suffix, scope, T)                             \
  prefix __HIPSPV_FETCH(atomic##Name##suffix, __hip_atomic_##operation, scope, T)

#define __HIPSPV_LIMITS(prefix, suffix, scope, T)                                                  \
  __HIPSPV_ONE_ATOMIC(prefix, Min, fetch_min, suffix, scope, T)                                    \
  __HIPSPV_ONE_ATOMIC(prefix, Max, fetch_max, suffix, scope, T)

#define __HIPSPV_BITWISE(prefix, suffix, scope, T)                                                 \
  __HIPSPV_ONE_ATOMIC(prefix, And, fetch_and, suffix, scope, T)                                    \
  __HIPSPV_ONE_ATOMIC(prefix, Or, fetch_or, suffix, scope, T)                                      \
  __HIPSPV_ONE_ATOMIC(prefix, Xor, fetch_xor, suffix, scope, T)

#define __HIPSPV_ADD_AND_SWAPS(prefix, suffix, scope, T)                                           \
  __HIPSPV_ONE_ATOMIC(prefix, Add, fetch_add, suffix, scope, T)                                    \
  __HIPSPV_ONE_ATOMIC(prefix, Exch, exchange, suffix, scope, T)                                    \
  prefix __HIPSPV_SWAP_IF_EQUAL(atomicCAS##suffix, scope, T)

#define __HIPSPV_INTEGER(prefix, suffix, scope, T)                                                 \
  __HIPSPV_ADD_AND_SWAPS(prefix, suffix, scope, T)                                                 \
  __HIPSPV_ONE_ATOMIC(prefix, Sub, fetch_sub, suffix, scope, T)                                    \
  __HIPSPV_LIMITS(prefix, suffix, scope, T)                                                        \
  __HIPSPV_BITWISE(prefix, suffix, scope, T)

// As in CUDA, each element is atomic by itself.
#define __HIPSPV_EACH_ELEMENT(name, V)                                                             \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE V name(V *address, V value) {                               \
    for (int i = 0; i < __hipspv::vector_traits<V>::size; i++)                                     \
      __hipspv::element(value, i) =                                                                \
          name(&__hipspv::element(*address, i), __hipspv::element(value, i));                      \
    return value;                                                                                  \
  }

#define __HIPSPV_COMMON_ATOMICS(suffix, scope)                                                     \
  __HIPSPV_INTEGER(, suffix, scope, int)                                                           \
  __HIPSPV_INTEGER(, suffix, scope, unsigned)                                                      \
  __HIPSPV_ADD_AND_SWAPS(__HIPSPV_REPLACEABLE, suffix, scope, unsigned long long)                  \
  __HIPSPV_LIMITS(__HIPSPV_REPLACEABLE, suffix, scope, unsigned long long)                         \
  __HIPSPV_BITWISE(__HIPSPV_REPLACEABLE, suffix, scope, unsigned long long)                        \
  __HIPSPV_LIMITS(__HIPSPV_REPLACEABLE, suffix, scope, long long)                                  \
  __HIPSPV_BITWISE(__HIPSPV_REPLACEABLE, suffix, scope, long long)                                 \
  __HIPSPV_ONE_ATOMIC(__HIPSPV_REPLACEABLE, Add, fetch_add, suffix, scope, float)                  \
  __HIPSPV_ONE_ATOMIC(__HIPSPV_REPLACEABLE, Exch, exchange, suffix, scope, float)                  \
  __HIPSPV_ONE_ATOMIC(__HIPSPV_REPLACEABLE, Add, fetch_add, suffix, scope, double)                 \
  __HIPSPV_EACH_ELEMENT(atomicAdd##suffix, float2)                                                 \
  __HIPSPV_EACH_ELEMENT(atomicAdd##suffix, float4)                                                 \
  __HIPSPV_WRAPPING(atomicInc##suffix, scope, old >= limit ? 0 : old + 1)                          \
  __HIPSPV_WRAPPING(atomicDec##suffix, scope, old == 0 || old > limit ? limit : old - 1)

#define __HIPSPV_HIP_FLOATING(suffix, scope, T)                                                    \
  __HIPSPV_ONE_ATOMIC(__HIPSPV_REPLACEABLE, Sub, fetch_sub, suffix, scope, T)                      \
  __HIPSPV_LIMITS(__HIPSPV_REPLACEABLE, suffix, scope, T)                                          \
  __HIPSPV_REPLACEABLE __HIPSPV_SWAP_IF_EQUAL(atomicCAS##suffix, scope, T)

#define __HIPSPV_HIP_ATOMICS(suffix, scope)                                                        \
  __HIPSPV_INTEGER(__HIPSPV_REPLACEABLE, suffix, scope, long)                                      \
  __HIPSPV_INTEGER(__HIPSPV_REPLACEABLE, suffix, scope, unsigned long)                             \
  __HIPSPV_ADD_AND_SWAPS(__HIPSPV_REPLACEABLE, suffix, scope, long long)                           \
  __HIPSPV_ONE_ATOMIC(__HIPSPV_REPLACEABLE, Sub, fetch_sub, suffix, scope, long long)              \
  __HIPSPV_ONE_ATOMIC(__HIPSPV_REPLACEABLE, Sub, fetch_sub, suffix, scope, unsigned long long)     \
  __HIPSPV_ONE_ATOMIC(__HIPSPV_REPLACEABLE, Exch, exchange, suffix, scope, double)                 \
  __HIPSPV_HIP_FLOATING(suffix, scope, float)                                                      \
  __HIPSPV_HIP_FLOATING(suffix, scope, double)

#define __HIPSPV_IN_EACH_SCOPE(atomics)                                                            \
  atomics(, __HIP_MEMORY_SCOPE_AGENT) atomics(_block, __HIP_MEMORY_SCOPE_WORKGROUP)                \
  atomics(_system, __HIP_MEMORY_SCOPE_SYSTEM)

__HIPSPV_IN_EACH_SCOPE(__HIPSPV_COMMON_ATOMICS)

// In CUDA source these could be chosen over the program's own.
#ifndef __HIPSPV_CUDA
__HIPSPV_IN_EACH_SCOPE(__HIPSPV_HIP_ATOMICS)

// AMD's choice between a fast instruction and a loop. Here the plugin chooses.
#define __HIPSPV_EITHER_WAY(name, T)                                                               \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T safeAtomic##name(T *address, T value) {                   \
    return atomic##name(address, value);                                                           \
  }                                                                                                \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T unsafeAtomic##name(T *address, T value) {                 \
    return atomic##name(address, value);                                                           \
  }
__HIPSPV_EITHER_WAY(Add, float)
__HIPSPV_EITHER_WAY(Add, double)
__HIPSPV_EITHER_WAY(Min, float)
__HIPSPV_EITHER_WAY(Min, double)
__HIPSPV_EITHER_WAY(Max, float)
__HIPSPV_EITHER_WAY(Max, double)
#undef __HIPSPV_EITHER_WAY
__HIPSPV_DEVICE void atomicAddNoRet(float *address, float value) { atomicAdd(address, value); }
#endif

// Few devices have 16-bit atomics, so this swaps the little-endian word that holds the value.
__HIPSPV_DEVICE unsigned short atomicCAS(unsigned short *address, unsigned short expected,
                                         unsigned short value) {
#ifdef __HIPSPV_SANITIZE__
  // The other half of the word may lie outside the allocation.
  __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  return expected;
#else
  unsigned offset = reinterpret_cast<__UINTPTR_TYPE__>(address) & 2, shift = offset * 8;
  unsigned *word = reinterpret_cast<unsigned *>(reinterpret_cast<char *>(address) - offset);
  unsigned change = static_cast<unsigned>(expected ^ value) << shift;
  unsigned old = __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  while (static_cast<unsigned short>(old >> shift) == expected &&
         !__hip_atomic_compare_exchange_strong(word, &old, old ^ change, __ATOMIC_RELAXED,
                                               __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) {
  }
  return static_cast<unsigned short>(old >> shift);
#endif
}

#undef __HIPSPV_IN_EACH_SCOPE
#undef __HIPSPV_HIP_ATOMICS
#undef __HIPSPV_HIP_FLOATING
#undef __HIPSPV_COMMON_ATOMICS
#undef __HIPSPV_EACH_ELEMENT
#undef __HIPSPV_INTEGER
#undef __HIPSPV_ADD_AND_SWAPS
#undef __HIPSPV_BITWISE
#undef __HIPSPV_LIMITS
#undef __HIPSPV_ONE_ATOMIC
#undef __HIPSPV_WRAPPING
#undef __HIPSPV_SWAP_IF_EQUAL
#undef __HIPSPV_FETCH
