// LLVM's sanitizers check the host's code of a program whose kernels check themselves.
// RUN: cucc --sanitize -Xcompiler -fsanitize=address -Xcompiler -fsanitize=undefined %s -o %t
// RUN: %t 2>&1 | count 0
// RUN: not %t heap 2>&1 | FileCheck %s --check-prefix=HEAP
// RUN: %t overflow 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// RUN: not %t kernel 2>&1 | FileCheck %s --check-prefix=KERNEL
// RUN: hipcc -fsanitize=address,undefined -include cuda_runtime.h %s -o %t && %cpu %t
// RUN: not %cpu %t heap 2>&1 | FileCheck %s --check-prefix=HEAP
#include <climits>
#include <string>

__global__ void fill(int *out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  // KERNEL: error: out-of-bounds write
  // KERNEL-NEXT: host-sanitizers.cu:[[@LINE+1]]
  out[threadIdx.x] = tile[63 - threadIdx.x];
}

int main(int count, char **arguments) {
  std::string fault = count > 1 ? arguments[1] : "";
  int *device, *host = new int[64];
  cudaMalloc(&device, (fault == "kernel" ? 63 : 64) * sizeof(int));
  fill<<<1, 64>>>(device);
  cudaMemcpy(host, device, 63 * sizeof(int), cudaMemcpyDeviceToHost);
  // HEAP: AddressSanitizer: heap-buffer-overflow
  volatile int last = host[fault == "heap" ? 64 : 62];
  // OVERFLOW: host-sanitizers.cu:[[@LINE+1]]:{{.*}}signed integer overflow
  last = last + (fault == "overflow" ? INT_MAX : 0);
  delete[] host;
  cudaFree(device);
  return last == 0;
}
