// threadIdx, blockIdx, blockDim and gridDim, with CUDA's types. The plugin gives them their values.
#pragma once

#include <hip/detail/dim3.h>

extern const __device__ uint3 threadIdx __asm__("__hipspv_threadIdx");
extern const __device__ uint3 blockIdx __asm__("__hipspv_blockIdx");
extern const __device__ dim3 blockDim __asm__("__hipspv_blockDim");
extern const __device__ dim3 gridDim __asm__("__hipspv_gridDim");
