__managed__ int seen;

__global__ void look() {
#ifdef __CUDA_ARCH__
  seen = __CUDA_ARCH__;
#endif
}

int architecture() {
  look<<<1, 1>>>();
  cudaDeviceSynchronize();
  return seen;
}
