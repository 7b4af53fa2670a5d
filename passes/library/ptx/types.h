// PTX's types, and how their values get into and out of a function's slots.
#pragma once

#include <type_traits>

typedef bool pred;
typedef unsigned char b8, u8;
typedef unsigned short b16, u16;
typedef unsigned b32, u32, tf32;
typedef unsigned long long b64, u64;
typedef signed char s8;
typedef short s16;
typedef int s32;
typedef long long s64;
typedef __half f16;
typedef __half2 f16x2;
typedef __hip_bfloat16 bf16;
typedef __hip_bfloat162 bf16x2;
typedef float f32;
typedef double f64;
typedef __hipspv::nibble<true> s4;
typedef __hipspv::nibble<false> u4;

template <class T> constexpr unsigned width = 8 * sizeof(T);
template <class T> constexpr bool is_signed = std::is_signed_v<T>;
template <class T> constexpr bool is_integer = std::is_integral_v<T>;
template <class T> constexpr bool is_small_float = std::is_same_v<T, f16> || std::is_same_v<T, bf16>;
template <class T> constexpr bool is_pair = std::is_same_v<T, f16x2> || std::is_same_v<T, bf16x2>;

// An integer of so many bytes.
template <size_t bytes>
using Raw = std::conditional_t<bytes == 1, u8,
                               std::conditional_t<bytes == 2, u16, std::conditional_t<bytes == 4, u32, u64>>>;
// Wide enough that C++ does not promote it to `int`.
template <class T> using Unsigned = std::conditional_t<sizeof(T) == 8, u64, u32>;

template <class To, class From> HELPER void copy(To &to, const From &from) {
  static_assert(sizeof to == sizeof from);
  __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
}

template <class T> HELPER void take(T &value, const u64 *slot) {
  if constexpr (std::is_same_v<T, pred>) value = *slot & 1;
  else copy(value, Raw<sizeof(T)>(*slot));
}

// A register that is wider than the type gets its extension.
template <class T> HELPER void give(const T &value, u64 *slot) {
  if constexpr (is_integer<T>) *slot = value;
  else *slot = __builtin_bit_cast(Raw<sizeof(T)>, value);
}

template <class T, int count> HELPER void take(T (&values)[count], const u64 *slots) {
  for (int i = 0; i < count; i++) take(values[i], slots + i);
}

template <class T, int count> HELPER void give(T (&values)[count], u64 *slots) {
  for (int i = 0; i < count; i++) give(values[i], slots + i);
}
