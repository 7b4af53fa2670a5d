/* 8-bit floating-point numbers. */
#pragma once

#include "cuda_bf16.h"

#define __CUDA_FP8_H__

#ifdef __cplusplus
#define __CUDA_FP8_TYPES_EXIST__
#include "hip/detail/cuda/fp8.h"
#endif
