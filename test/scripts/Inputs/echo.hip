// Prints a number from standard input, doubled on the device, and exits with STATUS.
#include <cstdio>
#include <hip/hip_runtime.h>

#ifndef STATUS
#define STATUS 0
#endif

__global__ void twice(int *value) { *value *= 2; }

int main() {
  int value, *device;
  if (scanf("%d", &value) != 1 || hipMalloc((void **)&device, sizeof value) != hipSuccess) return 99;
  (void)hipMemcpy(device, &value, sizeof value, hipMemcpyHostToDevice);
  twice<<<1, 1>>>(device);
  (void)hipMemcpy(&value, device, sizeof value, hipMemcpyDeviceToHost);
  printf("%d\n", value);
  return STATUS;
}
