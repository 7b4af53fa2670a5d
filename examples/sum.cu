// Adds up a million numbers with warp shuffles and an atomic, as CUDA programs usually do.
#include <cstdio>
#include <vector>

__global__ void sum(const int *numbers, int count, int *total) {
  int own = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    own += numbers[i];
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    own += __shfl_down_sync(0xffffffff, own, distance);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, own);
}

int main() {
  std::vector<int> host(1000000, 3);
  size_t bytes = host.size() * sizeof(int);
  int *numbers, *total, result = 0;
  cudaMalloc(&numbers, bytes);
  cudaMalloc(&total, sizeof(int));
  cudaMemcpy(numbers, host.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemset(total, 0, sizeof(int));
  sum<<<64, 256>>>(numbers, static_cast<int>(host.size()), total);
  cudaMemcpy(&result, total, sizeof(int), cudaMemcpyDeviceToHost);
  if (cudaError_t error = cudaGetLastError()) {
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  printf("Sum: %d\n", result);
}
