/* `__nv_bfloat16` and `__nv_bfloat162`. */
#pragma once

#include "cuda_fp16.h"
#include <hip/hip_bf16.h>

#define __CUDA_BF16_H__

#ifdef __cplusplus
typedef __hip_bfloat16 __nv_bfloat16, nv_bfloat16;
typedef __hip_bfloat162 __nv_bfloat162, nv_bfloat162;
typedef __hip_bfloat16_raw __nv_bfloat16_raw;
typedef __hip_bfloat162_raw __nv_bfloat162_raw;

#define CUDART_INF_BF16 HIPRT_INF_BF16
#define CUDART_NAN_BF16 HIPRT_NAN_BF16
#define CUDART_MIN_DENORM_BF16 HIPRT_MIN_DENORM_BF16
#define CUDART_MAX_NORMAL_BF16 HIPRT_MAX_NORMAL_BF16
#define CUDART_NEG_ZERO_BF16 HIPRT_NEG_ZERO_BF16
#define CUDART_ZERO_BF16 HIPRT_ZERO_BF16
#define CUDART_ONE_BF16 HIPRT_ONE_BF16
#endif
