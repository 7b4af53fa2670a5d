#include <hip/hip_runtime.h>

__global__ void kernel() { printf("HIP %d\n", warpSize); }

int main() {
  kernel<<<1, 1>>>();
  return hipDeviceSynchronize();
}
