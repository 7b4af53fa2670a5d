// Shuffles, votes and matches, with CUDA's meaning.
#pragma once

#include "barriers.h"
#include "indices.h"
#include "warp_primitives.h"

namespace __hipspv {

// HIP's masks may have either width. CUDA's type decides which of a program's overloads is called.
#ifdef __HIPSPV_CUDA
typedef unsigned lane_mask;
#else
typedef unsigned long long lane_mask;
#endif

__HIPSPV_DEVICE unsigned block_rank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

template <class Lanes, class T> __HIPSPV_DEVICE T shuffle(Lanes members, T value, unsigned source) {
  unsigned words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  words[0] = read_lane(members, words[0], source);
  for (unsigned i = 1; i < sizeof(words) / 4; i++) words[i] = read_lane(members, words[i], source);
  __builtin_memcpy(static_cast<void *>(&value), words, sizeof(T));
  return value;
}

// The lane that each kind of shuffle reads. The warp is cut into segments of `width` lanes, a lane
// whose source is out of reach reads itself, and only an operand's low five bits count.
__HIPSPV_DEVICE unsigned first_lane(int width) { return lane() & -static_cast<unsigned>(width); }
__HIPSPV_DEVICE unsigned unless_past_segment(unsigned source, int width) {
  return source < first_lane(width) + static_cast<unsigned>(width) ? source : lane();
}
__HIPSPV_DEVICE unsigned lane_at(int index, int width) {
  return first_lane(width) | (static_cast<unsigned>(index & (width - 1)) % warpSize);
}
__HIPSPV_DEVICE unsigned lane_below(unsigned delta, int width) {
  return lane() - first_lane(width) >= delta % warpSize ? lane() - delta % warpSize : lane();
}
__HIPSPV_DEVICE unsigned lane_above(unsigned delta, int width) {
  return unless_past_segment(lane() + delta % warpSize, width);
}
__HIPSPV_DEVICE unsigned lane_across(int bits, int width) {
  return unless_past_segment(lane() ^ (static_cast<unsigned>(bits) % warpSize), width);
}

// The lanes whose value has the same bits as ours.
template <class T> __HIPSPV_DEVICE unsigned match(lane_mask mask, T value) {
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  unsigned members = static_cast<unsigned>(mask);
  unsigned alike = __hipspv_match_sync(members, static_cast<unsigned>(bits));
  if (sizeof(T) > 4) alike &= __hipspv_match_sync(members, static_cast<unsigned>(bits >> 32));
  return alike;
}

// Each lane takes in those 1, 2, 4, 8 and 16 members before it, so the last one has them all.
template <class T, class Operation>
__HIPSPV_DEVICE T reduce_lanes(lane_mask mask, T value, Operation operation) {
  unsigned members = static_cast<unsigned>(mask), present = ballot(members, true);
  unsigned earlier = present & ((1u << lane()) - 1);
  unsigned source = earlier ? 31u - static_cast<unsigned>(__builtin_clz(earlier)) : warpSize;
  for (int round = 0; round < 5; round++) {
    unsigned from = source < warpSize ? source : lane();
    T other = shuffle(members, value, from);
    unsigned further = shuffle(members, source, from);
    if (source < warpSize) value = operation(value, other), source = further;
  }
  return shuffle(members, value, 31u - static_cast<unsigned>(__builtin_clz(present)));
}

} // namespace __hipspv

// Not `lane()`: Intel's CPU driver starts its sub-groups after any threads that return at once.
__HIPSPV_DEVICE unsigned __lane_id() { return __hipspv::block_rank() % warpSize; }
__HIPSPV_REPLACEABLE __HIPSPV_DEVICE unsigned __lanemask_eq() { return 1u << __lane_id(); }
__HIPSPV_REPLACEABLE __HIPSPV_DEVICE unsigned __lanemask_lt() { return (1u << __lane_id()) - 1; }
__HIPSPV_REPLACEABLE __HIPSPV_DEVICE unsigned __lanemask_gt() { return ~1u << __lane_id(); }
__HIPSPV_DEVICE unsigned __activemask() { return __hipspv::ballot(__hipspv::active_lanes{}, true); }
__HIPSPV_DEVICE void __syncwarp(__hipspv::lane_mask mask = __hipspv::all_lanes) {
  __HIPSPV_IN_ORDER(__hipspv::sync_lanes(static_cast<unsigned>(mask)));
}

__HIPSPV_DEVICE unsigned __ballot_sync(__hipspv::lane_mask mask, int predicate) {
  return __hipspv::ballot(static_cast<unsigned>(mask), predicate);
}
__HIPSPV_DEVICE int __any_sync(__hipspv::lane_mask mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
__HIPSPV_DEVICE int __all_sync(__hipspv::lane_mask mask, int predicate) {
  return __ballot_sync(mask, !predicate) == 0;
}
__HIPSPV_DEVICE unsigned long long __ballot(int predicate) {
  return __hipspv::ballot(__hipspv::active_lanes{}, predicate);
}
__HIPSPV_DEVICE int __any(int predicate) { return __ballot(predicate) != 0; }
__HIPSPV_DEVICE int __all(int predicate) { return __ballot(!predicate) == 0; }

#define __HIPSPV_REDUCTION(name, T, result)                                                        \
  __HIPSPV_REPLACEABLE __HIPSPV_DEVICE T __reduce_##name##_sync(__hipspv::lane_mask mask, T x) {   \
    return __hipspv::reduce_lanes(mask, x, [](T a, T b) { return result; });                       \
  }
__HIPSPV_REDUCTION(add, int, static_cast<int>(static_cast<unsigned>(a) + static_cast<unsigned>(b)))
__HIPSPV_REDUCTION(add, unsigned, a + b)
__HIPSPV_REDUCTION(min, int, a < b ? a : b)
__HIPSPV_REDUCTION(min, unsigned, a < b ? a : b)
__HIPSPV_REDUCTION(max, int, a < b ? b : a)
__HIPSPV_REDUCTION(max, unsigned, a < b ? b : a)
__HIPSPV_REDUCTION(and, unsigned, a & b)
__HIPSPV_REDUCTION(or, unsigned, a | b)
__HIPSPV_REDUCTION(xor, unsigned, a ^ b)
#undef __HIPSPV_REDUCTION

#define __HIPSPV_SHUFFLE(prefix, name, Operand, source, T)                                         \
  prefix __HIPSPV_DEVICE T name##_sync(__hipspv::lane_mask mask, T value, Operand operand,         \
                                       int width = warpSize) {                                     \
    return __hipspv::shuffle(static_cast<unsigned>(mask), value,                                   \
                             __hipspv::source(operand, width));                                    \
  }                                                                                                \
  prefix __HIPSPV_DEVICE T name(T value, Operand operand, int width = warpSize) {                  \
    return __hipspv::shuffle(__hipspv::active_lanes{}, value, __hipspv::source(operand, width));   \
  }

// The 16-bit types use this too, with __HIPSPV_REPLACEABLE for `prefix`.
#define __HIPSPV_SHUFFLES(prefix, T)                                                               \
  __HIPSPV_SHUFFLE(prefix, __shfl, int, lane_at, T)                                                \
  __HIPSPV_SHUFFLE(prefix, __shfl_up, unsigned, lane_below, T)                                     \
  __HIPSPV_SHUFFLE(prefix, __shfl_down, unsigned, lane_above, T)                                   \
  __HIPSPV_SHUFFLE(prefix, __shfl_xor, int, lane_across, T)

#define __HIPSPV_WARP_FUNCTIONS(T)                                                                 \
  __HIPSPV_SHUFFLES(, T)                                                                           \
  __HIPSPV_DEVICE unsigned __match_any_sync(__hipspv::lane_mask mask, T value) {                   \
    return __hipspv::match(mask, value);                                                           \
  }                                                                                                \
  __HIPSPV_DEVICE unsigned __match_all_sync(__hipspv::lane_mask mask, T value, int *all_alike) {   \
    unsigned present = __ballot_sync(mask, 1);                                                     \
    *all_alike = __hipspv::match(mask, value) == present;                                          \
    return *all_alike ? present : 0;                                                               \
  }                                                                                                \
  __HIPSPV_DEVICE unsigned __match_any(T x) { return __match_any_sync(__activemask(), x); }        \
  __HIPSPV_DEVICE unsigned __match_all(T value, int *all_alike) {                                  \
    return __match_all_sync(__activemask(), value, all_alike);                                     \
  }

__HIPSPV_WARP_FUNCTIONS(int)
__HIPSPV_WARP_FUNCTIONS(unsigned)
__HIPSPV_WARP_FUNCTIONS(long)
__HIPSPV_WARP_FUNCTIONS(unsigned long)
__HIPSPV_WARP_FUNCTIONS(long long)
__HIPSPV_WARP_FUNCTIONS(unsigned long long)
__HIPSPV_WARP_FUNCTIONS(float)
__HIPSPV_WARP_FUNCTIONS(double)
#undef __HIPSPV_WARP_FUNCTIONS
