__device__ int answer() { return __CUDA_ARCH__; }
