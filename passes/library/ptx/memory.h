// Accesses to memory.
#pragma once

HELPER bool is_shared(int space) { return space == _shared || space == _shared__cta; }

// All shared memory lies within 2 GiB of this.
__shared__ char shared_anchor __asm__("hipspv.shared_anchor");

HELPER char *pointer_in(int space, char *address) {
  typedef __attribute__((address_space(3))) char *Shared;
  if (!is_shared(space)) return address;
  u64 anchor = u64((Shared)&shared_anchor);
  return (char *)(Shared)(anchor + s32(u32(u64(address)) - u32(anchor)));
}

HELPER int scope_of(int scope) {
  return scope == _cta   ? __HIP_MEMORY_SCOPE_WORKGROUP
         : scope == _sys ? __HIP_MEMORY_SCOPE_SYSTEM
                         : __HIP_MEMORY_SCOPE_AGENT;
}

HELPER int order_of(int order) {
  return order == _acquire   ? __ATOMIC_ACQUIRE
         : order == _release ? __ATOMIC_RELEASE
         : order == _acq_rel ? __ATOMIC_ACQ_REL
                             : __ATOMIC_RELAXED;
}

HELPER void fence(int scope) {
  if (scope == _cta) __threadfence_block();
  else if (scope == _sys) __threadfence_system();
  else __threadfence();
}

// A GPU moves a vector in one access, and programs count on that to pass a flag with its value.
typedef u64 Sixteen __attribute__((ext_vector_type(2)));
template <class T> using Whole = std::conditional_t<sizeof(T) == 16, Sixteen, Raw<sizeof(T)>>;
// Few devices have atomics of other sizes, and a volatile access is in one piece too.
template <class T> constexpr bool has_atomics = sizeof(T) == 4 || sizeof(T) == 8;

// Programs bypass a cache to see what other blocks write.
HELPER bool is_watched(int order, int scope) {
  return scope || order == _volatile || order == _cg || order == _cv || order == _wt;
}

template <class T> HELPER void read(int order, int scope, T &value, char *address) {
  if (!is_watched(order, scope)) return copy(value, *(T *)__builtin_assume_aligned(address, sizeof(T)));
  if constexpr (has_atomics<T>)
    if (scope) return copy(value, __hip_atomic_load((Whole<T> *)address, order_of(order), scope_of(scope)));
  copy(value, Whole<T>(*(volatile Whole<T> *)address));
  if (order == _acquire) fence(scope);
}

template <class T> HELPER void write(int order, int scope, char *address, const T &value) {
  if (!is_watched(order, scope)) return copy(*(T *)__builtin_assume_aligned(address, sizeof(T)), value);
  Whole<T> bits;
  copy(bits, value);
  if constexpr (has_atomics<T>)
    if (scope) return __hip_atomic_store((Whole<T> *)address, bits, order_of(order), scope_of(scope));
  if (order == _release) fence(scope);
  *(volatile Whole<T> *)address = bits;
}

// For what the headers make from several atomics.
template <class Update> HELPER auto between_fences(int order, int scope, Update update) {
  if (order == _release || order == _acq_rel) fence(scope);
  auto old = update();
  if (order == _acquire || order == _acq_rel) fence(scope);
  return old;
}

template <class T> HELPER T updated(int operation, int order, int scope, char *address, T value) {
  T *place = (T *)address;
#define UPDATE(name) __hip_atomic_##name(place, value, order_of(order), scope_of(scope))
  if constexpr (std::is_class_v<T>) {
    return between_fences(order, scope, [=] { return atomicAdd(place, value); });
  } else {
    if constexpr (std::is_same_v<T, u32>)
      if (operation == _inc || operation == _dec)
        return between_fences(order, scope, [=] {
          return operation == _inc ? atomicInc(place, value) : atomicDec(place, value);
        });
    if constexpr (is_integer<T>) switch (operation) {
      case _and: return UPDATE(fetch_and);
      case _or: return UPDATE(fetch_or);
      case _xor: return UPDATE(fetch_xor);
      case _min: return UPDATE(fetch_min);
      case _max: return UPDATE(fetch_max);
      case _exch: return UPDATE(exchange);
      }
    if constexpr (std::is_same_v<T, f32>) {
      // In global memory a GPU flushes denormals. It is rare that the sum needs that done afterwards.
      int ftz = !__isShared(address);
      value = flushed(ftz, value);
      T old = UPDATE(fetch_add), stored = old + value, wanted = flushed(ftz, flushed(ftz, old) + value);
      if (__float_as_uint(stored) != __float_as_uint(wanted))
        atomicCAS((u32 *)address, __float_as_uint(stored), __float_as_uint(wanted));
      return old;
    }
    return UPDATE(fetch_add);
  }
#undef UPDATE
}

template <class T> HELPER T swapped(int order, int scope, char *address, T expected, T value) {
  if constexpr (sizeof(T) == 2) {
    return between_fences(order, scope, [=] { return atomicCAS((T *)address, expected, value); });
  } else {
    int on_failure = order == _acquire || order == _acq_rel ? __ATOMIC_ACQUIRE : __ATOMIC_RELAXED;
    __hip_atomic_compare_exchange_strong((T *)address, &expected, value, order_of(order), on_failure,
                                         scope_of(scope));
    return expected;
  }
}

// `size` is 4, 8 or 16. What is not present is not read.
HELPER void copy_or_zero(char *to, const char *from, u32 size, u32 present) {
#pragma unroll
  for (u32 start = 0; start < 16; start += 4) {
    if (start >= size) break;
    u32 word = start < present ? *(const u32 *)(from + start) : 0;
    *(u32 *)(to + start) = present - start < 4 ? word & bits_from<u32>(0, 8 * (present - start)) : word;
  }
}
