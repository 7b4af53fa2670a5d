extern __device__ int base;
__device__ int plus_base(int);

__global__ void kernel() { printf("%d\n", plus_base(base)); }

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
