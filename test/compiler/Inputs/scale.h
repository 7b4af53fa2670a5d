#pragma once
#include <hip/hip_runtime.h>

void scale(int *value);
__device__ int factor();
