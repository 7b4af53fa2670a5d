/* The primitives of asynchronous copies. A copy is made at once, so there is none to wait for. */
#pragma once

#include "cuda_runtime.h"

#define _CUDA_PIPELINE_H_

#ifdef __HIP__
/* The last `zeros` bytes are not read. */
__HIPSPV_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t size, size_t zeros = 0) {
  __builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), size - zeros);
  __builtin_memset(static_cast<char *>(to) + size - zeros, 0, zeros);
}
__HIPSPV_DEVICE void __pipeline_commit() {}
__HIPSPV_DEVICE void __pipeline_wait_prior(size_t) {}
#endif
