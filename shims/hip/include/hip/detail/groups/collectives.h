// Reductions, scans and copies that a group does together.
#pragma once

#include "tiles.h"

namespace cooperative_groups {

#define __HIPSPV_OPERATION(name, result)                                                           \
  template <class T> struct name {                                                                 \
    __HIPSPV_MEMBER T operator()(T a, T b) const { return result; }                                \
  };
__HIPSPV_OPERATION(plus, a + b)
__HIPSPV_OPERATION(less, b < a ? b : a)
__HIPSPV_OPERATION(greater, a < b ? b : a)
__HIPSPV_OPERATION(bit_and, a & b)
__HIPSPV_OPERATION(bit_or, a | b)
__HIPSPV_OPERATION(bit_xor, a ^ b)
#undef __HIPSPV_OPERATION

template <class Group, class T, class Operation = plus<T>>
__HIPSPV_DEVICE T inclusive_scan(const Group &group, T value, Operation operation = Operation()) {
  for (unsigned step = 1; step < group.size(); step *= 2) {
    T earlier = group.shfl_up(value, step);
    if (step <= group.thread_rank()) value = operation(value, earlier);
  }
  return value;
}

template <class Group, class T, class Operation = plus<T>>
__HIPSPV_DEVICE T exclusive_scan(const Group &group, T value, Operation operation = Operation()) {
  T earlier = group.shfl_up(cooperative_groups::inclusive_scan(group, value, operation), 1);
  return group.thread_rank() ? earlier : T();
}

template <unsigned Size, class Parent, class T, class Operation>
__HIPSPV_DEVICE T reduce(const thread_block_tile<Size, Parent> &tile, T value,
                         Operation operation) {
#pragma unroll
  for (unsigned step = Size / 2; step; step /= 2)
    value = operation(value, tile.shfl_xor(value, step));
  return value;
}

template <class T, class Operation>
__HIPSPV_DEVICE T reduce(const coalesced_group &group, T value, Operation operation) {
  return group.shfl(cooperative_groups::inclusive_scan(group, value, operation), group.size() - 1);
}

template <class Group, class Function, class... Arguments>
__HIPSPV_DEVICE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__HIPSPV_DEVICE auto invoke_one_broadcast(const Group &group, Function &&function,
                                          Arguments &&...arguments)
    -> decltype(group.shfl(function(static_cast<Arguments &&>(arguments)...), 0)) {
  decltype(group.shfl(function(static_cast<Arguments &&>(arguments)...), 0)) result = {};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments &&>(arguments)...);
  return group.shfl(result, 0);
}

// Each thread copies its share at once, so waiting for a copy is waiting for the group.
template <class Group, class T>
__HIPSPV_DEVICE void memcpy_async(const Group &group, T *to, const T *from, size_t bytes) {
  for (size_t i = group.thread_rank(); i < bytes / sizeof(T); i += group.size())
    __builtin_memcpy(to + i, from + i, sizeof(T));
  for (size_t i = bytes - bytes % sizeof(T) + group.thread_rank(); i < bytes; i += group.size())
    reinterpret_cast<char *>(to)[i] = reinterpret_cast<const char *>(from)[i];
}
template <class Group>
__HIPSPV_DEVICE void memcpy_async(const Group &group, void *to, const void *from, size_t bytes) {
  memcpy_async(group, static_cast<char *>(to), static_cast<const char *>(from), bytes);
}
template <class Group, class T>
__HIPSPV_DEVICE void memcpy_async(const Group &group, T *to, size_t room, const T *from,
                                  size_t count) {
  memcpy_async(group, to, from, (room < count ? room : count) * sizeof(T));
}

template <class Group> __HIPSPV_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> __HIPSPV_DEVICE void wait_prior(const Group &group) {
  group.sync();
}

} // namespace cooperative_groups
