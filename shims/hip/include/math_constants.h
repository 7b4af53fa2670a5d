/* CUDART_PI_F, CUDART_INF and the rest. */
#pragma once

#include "hip/detail/cuda_constants.h"
#include <hip/hip_math_constants.h>
