// RUN: cucc -G %s -o %t
// RUN: %cpu %gdb -x %S/Inputs/session.gdb %t > %t.out 2>&1; FileCheck %s < %t.out
// RUN: %cpu %gdb -ex 'set breakpoint pending on' -ex 'break scale if blockIdx.x == 1' -ex run \
// RUN:   -ex 'print blockIdx' %t 2>&1 | FileCheck %s --check-prefix=BY-NAME
// RUN: %cpu %gdb -ex 'run null' -ex 'print threadIdx.x' %t 2>&1 | FileCheck %s --check-prefix=FAULT
// With no debugger, and on a driver, the same program only fails its assertion.
// RUN: %t 2>&1 | FileCheck %s --check-prefix=ALONE
// RUN: %intel %t 2>&1 | FileCheck %s --check-prefix=ALONE
// The other compiler's options, and a stop at what the checker finds.
// RUN: hipcc -g -O0 --sanitize -include cuda_runtime.h %s -o %t.checked
// RUN: %cpu %gdb -ex 'run short' -ex 'print i' %t.checked 2>&1 | FileCheck %s --check-prefix=CHECKED
#include <cassert>
#include <string>

struct Box {
  int low, high;
  float weights[3];
};
__device__ int counter = 7;

__device__ __forceinline__ int twice(int x) {
  int y = 2 * x;
  return y;
}

__device__ float weigh(Box box, int i) {
  float weight = box.weights[i % 3];
  return weight * twice(i);
}

__global__ void scale(float *data, int n, Box box) {
  __shared__ float tile[8];
  extern __shared__ int extra[];
  // BY-NAME: Breakpoint {{.*}}scale (data={{.*}}, n=30, {{.*}}gdb.cu:{{31|36}}
  // BY-NAME: = {x = 1, y = 0, z = 0}
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int local[3] = {i, i + 1, counter}; // The session starts here.
  float2 pair = {1.5f, float(i)};
  tile[threadIdx.x] = data[i];
  // FAULT: received signal SIGSEGV
  // FAULT: scale ({{.*}}gdb.cu:[[@LINE-2]]
  // FAULT: = 0
  // CHECKED: error: out-of-bounds read
  // CHECKED: received signal SIGTRAP
  // CHECKED: scale ({{.*}}gdb.cu:[[@LINE-6]]
  // CHECKED: = 20
  extra[threadIdx.x] = i;
  __syncthreads();
  float other = tile[7 - threadIdx.x];
  data[i] = other + weigh(box, i) + local[n % 3] + pair.x;
  assert(i != n);
}

int main(int count, char **arguments) {
  std::string mode = count > 1 ? arguments[1] : "";
  int size = mode == "short" ? 20 : 32;
  float *data;
  cudaMallocManaged(&data, size * sizeof(float));
  for (int i = 0; i < size; i++) data[i] = i;
  scale<<<4, 8, 32>>>(mode == "null" ? nullptr : data, 30, {1, 2, {0.5f, 1, 2}});
  cudaDeviceSynchronize();
}

// ALONE: block: [3,0,0], thread: [6,0,0] Assertion `i != n` failed.

// CHECK: Breakpoint {{.*}}scale (data={{.*}}, n=30, box=...) at {{.*}}gdb.cu:37
// CHECK: = 21
// CHECK: = {low = 1, high = 2, weights = {0.5, 1, 2}}
// Stepping over the barrier comes back to the same thread.
// CHECK: 38 float2 pair
// CHECK-NEXT: 39 tile[threadIdx.x] = data[i];
// CHECK-NEXT: 47 extra[threadIdx.x] = i;
// CHECK-NEXT: 48 __syncthreads();
// CHECK-NEXT: 49 float other
// CHECK-NEXT: 50 data[i] =
// CHECK-NEXT: = {x = 5, y = 0, z = 0}
// CHECK-NEXT: = {21, 22, 7}
// CHECK-NEXT: = {x = 1.5, y = 21}
// CHECK-NEXT: = {16, 17, 18, 19, 20, 21, 22, 23}
// CHECK-NEXT: = {16, 17, 18}
// CHECK-NEXT: = 18
// CHECK-NEXT: = 7
// CHECK-NEXT: weigh (box=..., i=21) at {{.*}}gdb.cu:27
// CHECK: 28 return weight * twice(i);
// CHECK-NEXT: = 0.5
// CHECK-NEXT: twice (x=21) at {{.*}}gdb.cu:22
// CHECK: 23 return y;
// CHECK-NEXT: = 42
// CHECK-NEXT: #0 twice
// CHECK-NEXT: #1 {{.*}}weigh
// CHECK-NEXT: #2 {{.*}}scale
// CHECK: received signal SIGTRAP
// CHECK: 51 assert(i != n);
// CHECK: = 30
