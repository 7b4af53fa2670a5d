/* The CUDA language and runtime. A plain host compiler gets the host API and the vector types. */
#pragma once

#include "cuda_runtime_api.h"
#include "hip/detail/language.h"
#include "library_types.h"
#ifdef __HIP__
#include "hip/detail/cuda/device_runtime.h"
#endif

/* NVIDIA's header brings these too. */
#include <ctype.h>
#ifdef __cplusplus
#include <utility>
#endif

#define __CUDA_RUNTIME_H__
#define __builtin_align__(bytes) __align__(bytes)
/* It promises that a constant parameter is not copied, which only its address would show. */
#define __grid_constant__

#if defined(__HIP__) && defined(__HIPSPV_CUDA)
/* A mask has 32 bits in CUDA and 64 in HIP, which shows in `~mask` and in overloads. */
#define __ballot(...) static_cast<unsigned>(__ballot(__VA_ARGS__))
#endif
