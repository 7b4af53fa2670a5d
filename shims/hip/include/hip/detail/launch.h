// Macros around kernels and their launches.
#pragma once

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

// The inner macro gets the name in parentheses, so commas that HIP_KERNEL_NAME hid stay hidden.
#define hipLaunchKernelGGL(kernel, ...) __HIPSPV_LAUNCH((kernel), __VA_ARGS__)
#define __HIPSPV_LAUNCH(kernel, grid, block, shared_bytes, stream, ...)                            \
  do {                                                                                             \
    kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__);                            \
  } while (0)
