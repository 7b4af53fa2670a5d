// printf, assert and abort on the device. The plugin lowers the undefined functions.
#pragma once

#include "indices.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

extern "C" {
__device__ __attribute__((format(printf, 1, 2))) int printf(const char *format, ...);
__device__ __attribute__((format(printf, 1, 2))) int __hipspv_eprintf(const char *format, ...);
__device__ __attribute__((noreturn)) void __hipspv_abort(unsigned reason);
}

namespace __hipspv {
// `AbortReason` in shims/abi.
enum abort_reason : unsigned { trapped = 1, assertion_failed = 2 };
} // namespace __hipspv

__HIPSPV_DEVICE __attribute__((noreturn)) void __trap() { __hipspv_abort(__hipspv::trapped); }
__HIPSPV_DEVICE __attribute__((noreturn)) void abort() { __trap(); }

// What the C library's `assert` macro calls.
__HIPSPV_DEVICE __attribute__((noreturn)) void __assert_fail(const char *assertion,
                                                             const char *file, unsigned line,
                                                             const char *function) {
  __hipspv_eprintf("%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
                   file, line, function, blockIdx.x, blockIdx.y, blockIdx.z, threadIdx.x,
                   threadIdx.y, threadIdx.z, assertion);
  __hipspv_abort(__hipspv::assertion_failed);
}

namespace std {
using ::abort;
using ::printf;
} // namespace std
