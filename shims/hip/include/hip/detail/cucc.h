/* What cucc puts before the first line of every source, as nvcc does. */
#pragma once

#include "cuda/version.h"

#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ __HIPSPV_CUDA_MAJOR
#define __CUDACC_VER_MINOR__ __HIPSPV_CUDA_MINOR
#define __CUDACC_VER_BUILD__ 0

#ifdef __HIP__
#define __CUDACC__ 1
#ifdef __CLANG_RDC__
#define __CUDACC_RDC__ 1
/* CUB and Thrust would launch from the device through pointers. */
#define CUB_DISABLE_CDP
#endif
#ifdef __HIP_DEVICE_COMPILE__
#define __CUDA_ARCH__ __CUDA_ARCH_LIST__
#else
/* Clang checks the bodies of device functions on this side too. `#ifdef` cannot see this. */
enum { __CUDA_ARCH__ = __CUDA_ARCH_LIST__ };
#endif

/* nvcc gives lambdas for the device types that the host cannot look into. Here they are plain. */
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

#include "../../cuda_runtime.h"

/* Programs written for both take this to mean that they should use HIP. */
#undef __HIPCC__

/* NVRTC's option. */
#ifdef __HIPSPV_DEFAULT_DEVICE
#pragma clang force_cuda_host_device begin
#endif
#endif
