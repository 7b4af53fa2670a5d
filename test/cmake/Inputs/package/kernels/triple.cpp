#include <hip/hip_runtime.h>

static __global__ void kernel(int *value) { *value *= 3; }

void triple(int *value) { kernel<<<1, 1>>>(value); }
