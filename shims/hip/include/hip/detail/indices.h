// threadIdx, blockIdx, blockDim and gridDim, with CUDA's types. The plugin gives them their values.
#pragma once

#include <hip/detail/dim3.h>

#if defined(__HIPSPV_DEBUG__) && !defined(__HIP_DEVICE_COMPILE__)
// A debugger reads a breakpoint's condition before the kernels are loaded, and must find the names.
#define __HIPSPV_INDEX(Type, name) static const Type name __attribute__((used)) = Type()
#else
#define __HIPSPV_INDEX(Type, name) extern const __device__ Type name __asm__("__hipspv_" #name)
#endif
__HIPSPV_INDEX(uint3, threadIdx);
__HIPSPV_INDEX(uint3, blockIdx);
__HIPSPV_INDEX(dim3, blockDim);
__HIPSPV_INDEX(dim3, gridDim);
#undef __HIPSPV_INDEX
