__device__ int answer();

__global__ void kernel() { printf("CUDA %d\n", answer()); }

int launch() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
