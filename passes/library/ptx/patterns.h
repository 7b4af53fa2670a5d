// What the patterns in passes/target/td/ptx may use, and how their functions are called.
#pragma once

#include <hip/detail/matrix.h>
#include <hip/hip_bf16.h>

#define HELPER static __device__ inline __attribute__((always_inline))

#include "types.h"

#include "integers.h"

#include "floats.h"
#include "memory.h"
#include "threads.h"

#define PARAMETERS u64 *slots, char *address0, char *address1, int word0, int word1, int word2, int word3
#define PATTERN(number)                                                                            \
  template <class T = void, class U = void, class V = void, class = void>                          \
  HELPER void pattern##number(PARAMETERS)
#define FORM(number, form, ...)                                                                    \
  __device__ void function##number##_##form(PARAMETERS) __asm__("hipspv.ptx." #number "." #form);      \
  __device__ void function##number##_##form(PARAMETERS) {                                              \
    pattern##number<__VA_ARGS__>(slots, address0, address1, word0, word1, word2, word3);           \
  }
