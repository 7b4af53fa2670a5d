#include <cuda_runtime.h>

#include "shared.h"

#if defined(__CUDACC__) || defined(__HIP__)
#error "nvcc takes this for host code"
#endif

// CUDA has no operators on vectors, so programs bring their own.
static int2 operator+(int2 a, int2 b) { return make_int2(a.x + b.y, 0); }

int sum_on_host(const int *device, cudaStream_t stream) {
  int2 pair;
  cudaMemcpyAsync(&pair, device, sizeof pair, cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  return (pair + pair).x;
}
