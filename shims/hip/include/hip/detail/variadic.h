// va_arg for device functions, where Clang 19 refuses its own. The plugin lays the extra arguments
// out in order, each at the next multiple of its alignment, and makes a va_list point at them.
#pragma once

#include "qualifiers.h"

#include <stdarg.h>

namespace __hipspv {

template <class T, class List> __HIPSPV_INLINE T next_argument(List &list) {
  return __builtin_va_arg(list, T);
}

template <class T, class List> __device__ __HIPSPV_INLINE T next_argument(List &list) {
  char *cursor;
  __builtin_memcpy(&cursor, &list, sizeof cursor);
  char *argument = cursor + (-reinterpret_cast<__UINTPTR_TYPE__>(cursor) & (alignof(T) - 1));
  cursor = argument + sizeof(T);
  __builtin_memcpy(&list, &cursor, sizeof cursor);
  return *reinterpret_cast<T *>(argument);
}

} // namespace __hipspv

// The built-in rather than the macro, which each later <stdarg.h> may define again.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wkeyword-macro"
#define __builtin_va_arg(list, ...) (::__hipspv::next_argument<__VA_ARGS__>(list))
#pragma clang diagnostic pop
