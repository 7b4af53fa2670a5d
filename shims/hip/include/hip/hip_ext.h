// AMD's launch that records an event on each side of the kernel.
#pragma once

#include <hip/hip_runtime.h>

// Allows a kernel to overtake earlier ones in its stream. None does.
#define hipExtAnyOrderLaunch 1

#ifdef __HIP__
#define hipExtLaunchKernelGGL(kernel, ...) __HIPSPV_LAUNCH_BETWEEN((kernel), __VA_ARGS__)
#define __HIPSPV_LAUNCH_BETWEEN(kernel, grid, block, bytes, stream, start, stop, flags, ...)       \
  do {                                                                                             \
    hipStream_t __stream = (stream);                                                               \
    hipEvent_t __start = (start), __stop = (stop);                                                 \
    (void)(flags);                                                                                 \
    if (__start) (void)hipEventRecord(__start, __stream);                                          \
    kernel<<<(grid), (block), (bytes), __stream>>>(__VA_ARGS__);                                   \
    if (__stop) (void)hipEventRecord(__stop, __stream);                                            \
  } while (0)
#endif
