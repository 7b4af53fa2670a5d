/* No profiler is ever attached, and without one these do nothing in CUDA either. */
#pragma once

#include "cuda_runtime_api.h"

__HIPSPV_CUDA_FUNCTION cudaError_t cudaProfilerStart(void) { return cudaSuccess; }
__HIPSPV_CUDA_FUNCTION cudaError_t cudaProfilerStop(void) { return cudaSuccess; }
