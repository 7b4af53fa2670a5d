#include <hip/hip_runtime.h>

__global__ void triple(int *x) { *x *= 3; }

void triple_on(hipStream_t stream, int *x) { triple<<<1, 1, 0, stream>>>(x); }
