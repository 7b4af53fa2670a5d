#include <cstdio>
#include <cuda.h>
#include <cuda_runtime.h>
#include <nvrtc.h>

int main() {
  int runtime, driver, major, minor;
  cudaRuntimeGetVersion(&runtime);
  cuDriverGetVersion(&driver);
  nvrtcVersion(&major, &minor);
  printf("%d %d %d\n", runtime, driver, major);
}
