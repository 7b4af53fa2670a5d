// Function pointers that travel through the host and through memory, and targets that need hidden
// parameters.
#include "case.h"

typedef int (*Operation)(int, int);
struct Pair { long long wide; char bytes[21]; };

extern __shared__ int scratch[];
__device__ int calls;

__device__ int subtract(int a, int b) { return a - b; }
static __device__ int counted(int a, int b) { return atomicAdd(&calls, 1), a * b; }
__device__ int rotate(int a, int) {
  scratch[threadIdx.x] = a;
  __syncthreads();
  int next = scratch[(threadIdx.x + 1) % blockDim.x];
  __syncthreads();
  return next;
}
__device__ int announce(int a, int b) {
  if (threadIdx.x == 2) printf("announce %d %d\n", a, b);
  return 0;
}
__device__ Operation table[] = {subtract, counted, rotate, announce};

__global__ void apply(int *out, Operation operation) { out[threadIdx.x] = operation(threadIdx.x + 10, 3); }
__global__ void compare(int *out, Operation a, Operation b) {
  out[0] = a == subtract, out[1] = a == b, out[2] = b == nullptr, out[3] = a == table[0];
}

// Arguments and results that are passed in memory.
__device__ Pair bump(Pair pair) { return pair.wide += 5, pair.bytes[20]++, pair; }
__device__ Pair twice(Pair pair) { return pair.wide *= 2, pair; }
NOINLINE Pair through(Pair (*change)(Pair), const Pair &pair) { return change(pair); }
__global__ void by_value(int *out) {
  Pair pair = {100};
  Pair changed = through(threadIdx.x % 2 ? bump : twice, pair);
  out[threadIdx.x] = pair.wide + changed.wide + changed.bytes[20] + 1000 * pair.bytes[20];
}

NOINLINE int twice_over(int (*f)(int), int x) { return f(f(x)); }
__global__ void lambdas(int *out) {
  int (*square)(int) = [](int x) { return x * x; }, (*negate)(int) = [](int x) { return 1 - x * 2; };
  out[threadIdx.x] = twice_over(threadIdx.x < 2 ? square : negate, threadIdx.x + 2);
}

int main() {
  Operation host[4];
  CHECK(hipMemcpyFromSymbol(host, HIP_SYMBOL(table), sizeof host));
  int *out = zeros<int>(4), count;
  for (Operation operation : host) {
    apply<<<1, 4, 16>>>(out, operation);
    show(out, 4);
  }
  CHECK(hipMemcpyFromSymbol(&count, HIP_SYMBOL(calls), sizeof count));
  printf("%d\n", count);
  compare<<<1, 1>>>(out, host[0], nullptr);
  show(out, 4);
  by_value<<<1, 4>>>(out);
  show(out, 4);
  lambdas<<<1, 4>>>(out);
  show(out, 4);
}
