#include <hip/hip_runtime.h>

static __global__ void other(int n) { printf("other module %d\n", n); }
void launch_other(int n) { other<<<1, 1>>>(n); }
