// Part of family.h: shuffles and atomics.

#define __HIPSPV_SHUFFLE(name, Operand, source, T)                                                 \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T name##_sync(__hipspv::lane_mask mask, T value,            \
                                                     Operand operand, int width = warpSize) {      \
    return __hipspv::shuffle(static_cast<unsigned>(mask), value,                                   \
                             __hipspv::source(operand, width));                                    \
  }                                                                                                \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T name(T value, Operand operand, int width = warpSize) {    \
    return __hipspv::shuffle(__hipspv::active_lanes{}, value, __hipspv::source(operand, width));   \
  }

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
  __HIPSPV_SHUFFLE(__shfl, int, lane_at, T)                                                        \
  __HIPSPV_SHUFFLE(__shfl_up, unsigned, lane_below, T)                                             \
  __HIPSPV_SHUFFLE(__shfl_down, unsigned, lane_above, T)                                           \
  __HIPSPV_SHUFFLE(__shfl_xor, int, lane_across, T)                                                \
  __HIPSPV_ATOMIC_ADD(atomicAdd, T, Bits)                                                          \
  __HIPSPV_ATOMIC_ADD(unsafeAtomicAdd, T, Bits)
__HIPSPV_THREADS(__HIPSPV_ONE, unsigned short)
__HIPSPV_THREADS(__HIPSPV_TWO, unsigned)
#undef __HIPSPV_THREADS
#undef __HIPSPV_ATOMIC_ADD
#undef __HIPSPV_SHUFFLE
