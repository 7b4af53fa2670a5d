// 8-bit floating-point numbers.
#pragma once

#include <hip/hip_bf16.h>

#include <hip/detail/common/fp8.h>

#define HIP_FP8_TYPE_OCP 1
#define HIP_FP8_TYPE_FNUZ 1
