// A program opts in to all the shared memory that the device reports. Should print "hipSuccess", "1".
// chipStar's contract cannot say how much of a kernel's shared memory the compiler added.
// EXCLUDE: contract=chipstar
#include "../case.h"

__global__ void echo(int *out) {
  extern __shared__ int room[];
  room[threadIdx.x] = 1;
  __syncthreads();
  out[0] = __shfl_xor_sync(0xffffffff, room[threadIdx.y], 1);
}

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  puts(hipFuncSetAttribute((const void *)echo, hipFuncAttributeMaxDynamicSharedMemorySize,
                           device.sharedMemPerBlockOptin) == hipSuccess ? "hipSuccess" : "refused");
  (void)hipGetLastError();
  int *out = zeros<int>(1);
  echo<<<1, dim3(32, 2), 256>>>(out);
  show(out, 1);
}
