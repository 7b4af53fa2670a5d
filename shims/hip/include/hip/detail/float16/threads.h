// Part of family.h: shuffles and atomics.

#define __HIPSPV_ATOMIC_ADD(name, T, Bits)                                                         \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T name(T *address, T value) {                               \
    Bits *bits = reinterpret_cast<Bits *>(address), expected;                                      \
    Bits seen = __hip_atomic_load(bits, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);               \
    do {                                                                                           \
      expected = seen;                                                                             \
      T sum = __builtin_bit_cast(T, expected) + value;                                             \
      seen = atomicCAS(bits, expected, __builtin_bit_cast(Bits, sum));                             \
    } while (seen != expected);                                                                    \
    return __builtin_bit_cast(T, seen);                                                            \
  }

#define __HIPSPV_THREADS(T, Bits)                                                                  \
  __HIPSPV_SHUFFLES(__HIPSPV_REPLACEABLE, T)                                                       \
  __HIPSPV_ATOMIC_ADD(atomicAdd, T, Bits)
__HIPSPV_THREADS(__HIPSPV_ONE, unsigned short)
__HIPSPV_THREADS(__HIPSPV_TWO, unsigned)
#ifndef __HIPSPV_CUDA
__HIPSPV_ATOMIC_ADD(unsafeAtomicAdd, __HIPSPV_ONE, unsigned short)
__HIPSPV_ATOMIC_ADD(unsafeAtomicAdd, __HIPSPV_TWO, unsigned)
#endif
#undef __HIPSPV_THREADS
#undef __HIPSPV_ATOMIC_ADD
