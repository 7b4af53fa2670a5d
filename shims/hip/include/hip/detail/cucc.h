/* What cucc puts before the first line of every source, as nvcc does. */
#pragma once

#include "nvcc_macros.h"

#ifdef __HIP__
#ifndef __HIP_DEVICE_COMPILE__
/* Clang checks the bodies of device functions on this side too. `#ifdef` cannot see this. */
enum { __CUDA_ARCH__ = __CUDA_ARCH_LIST__ };
#endif

#include "../../cuda_runtime.h"

/* Programs written for both take this to mean that they should use HIP. */
#undef __HIPCC__

/* NVRTC's option. */
#ifdef __HIPSPV_DEFAULT_DEVICE
#pragma clang force_cuda_host_device begin
#endif
#endif
