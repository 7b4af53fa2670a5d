// Adds two vectors on the device, and prints the first and last sums.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::fprintf(stderr, "vector_add: %s\n", hipGetErrorString(status));
  std::exit(1);
}

__global__ void add(const float *a, const float *b, float *sum, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) sum[i] = a[i] + b[i];
}

int main() {
  const int count = 1024, block = 256;
  const size_t bytes = count * sizeof(float);
  std::vector<float> a(count), b(count), sum(count);
  for (int i = 0; i < count; i++) {
    a[i] = i;
    b[i] = 2 * i;
  }

  float *device_a, *device_b, *device_sum;
  check(hipMalloc(&device_a, bytes));
  check(hipMalloc(&device_b, bytes));
  check(hipMalloc(&device_sum, bytes));
  check(hipMemcpy(device_a, a.data(), bytes, hipMemcpyHostToDevice));
  check(hipMemcpy(device_b, b.data(), bytes, hipMemcpyHostToDevice));

  add<<<(count + block - 1) / block, block>>>(device_a, device_b, device_sum, count);
  check(hipGetLastError());

  check(hipMemcpy(sum.data(), device_sum, bytes, hipMemcpyDeviceToHost));
  std::printf("Result: %g %g\n", sum.front(), sum.back());

  check(hipFree(device_a));
  check(hipFree(device_b));
  check(hipFree(device_sum));
}
