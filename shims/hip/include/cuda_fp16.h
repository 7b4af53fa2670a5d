/* `__half` and `__half2`. */
#pragma once

#include "cuda_runtime.h"
#include <hip/hip_fp16.h>

#define __CUDA_FP16_H__

#ifdef __cplusplus
typedef __half __nv_half, nv_half;
typedef __half2 __nv_half2, nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_INF_FP16 HIPRT_INF_FP16
#define CUDART_NAN_FP16 HIPRT_NAN_FP16
#define CUDART_MIN_DENORM_FP16 HIPRT_MIN_DENORM_FP16
#define CUDART_MAX_NORMAL_FP16 HIPRT_MAX_NORMAL_FP16
#define CUDART_NEG_ZERO_FP16 HIPRT_NEG_ZERO_FP16
#define CUDART_ZERO_FP16 HIPRT_ZERO_FP16
#define CUDART_ONE_FP16 HIPRT_ONE_FP16
#endif
