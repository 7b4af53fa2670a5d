#include <hip/hip_runtime.h>

__device__ int factor() { return 3; }
