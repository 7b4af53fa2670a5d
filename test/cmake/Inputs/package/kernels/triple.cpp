#include <hip/hip_runtime.h>

__device__ int factor();

static __global__ void kernel(int *value) { *value *= factor(); }

void triple(int *value) { kernel<<<1, 1>>>(value); }
