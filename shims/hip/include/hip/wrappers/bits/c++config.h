// From version 14, the C++ library's assertions call a function even when they are off, and from 15
// they are on in unoptimised code. These forms let kernels use what holds such an assertion.
#pragma once

#include_next <bits/c++config.h>

#if defined(__HIP__) && _GLIBCXX_RELEASE >= 12
namespace std {
__attribute__((device)) inline void __glibcxx_assert_fail() {}
[[noreturn]] __attribute__((device)) inline void __glibcxx_assert_fail(const char *, int, const char *,
                                                                       const char *) noexcept {
  __builtin_trap();
}
} // namespace std
#endif
