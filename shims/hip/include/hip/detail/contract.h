// Markers that tell the plugin which headers made a module. The host never sees them.
#pragma once

#include "qualifiers.h"

#ifdef __HIP_DEVICE_COMPILE__
extern "C" {
__attribute__((used, weak)) __device__ int __hipspv_contract_1;
#ifdef __CLANG_RDC__
__attribute__((used, weak)) __device__ int __hipspv_relocatable;
#endif
}
#endif

// Under cucc, the runtime must know `__CUDA_ARCH__`. It learns a kernel's from the module, and the
// program's newest from the host's side, before any module is read.
#if defined(__CUDACC__) && defined(__CUDA_ARCH_LIST__)
#ifdef __HIP_DEVICE_COMPILE__
#define __HIPSPV_JOIN(prefix, number) prefix##number
#define __HIPSPV_ARCHITECTURE(number) __HIPSPV_JOIN(__hipspv_architecture_, number)
extern "C" {
__attribute__((used, weak)) __device__ int __HIPSPV_ARCHITECTURE(__CUDA_ARCH__);
}
#undef __HIPSPV_ARCHITECTURE
#undef __HIPSPV_JOIN
#else
extern "C" void __hipRegisterArchitecture(unsigned architecture);
__attribute__((constructor(101))) static void __hipspv_register_architecture() {
  __hipRegisterArchitecture(__CUDA_ARCH__);
}
#endif
#endif
