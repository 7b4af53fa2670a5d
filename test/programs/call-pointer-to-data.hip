// A function's address is kept as a pointer to data, in an object that is passed by reference.
#include "case.h"

struct Callback {
  void *function;
  int *place;
};
__device__ int next(int value) { return value + 1; }
__device__ int twice(int value) { return 2 * value + 10; }
__device__ void keep(Callback &callback, int (*function)(int)) { callback.function = (void *)function; }
__device__ void call(const Callback &callback) {
  *callback.place = reinterpret_cast<int (*)(int)>(callback.function)(threadIdx.x);
}
__global__ void k(int *out) {
  Callback callback = {(void *)next, out + threadIdx.x};
  if (threadIdx.x % 2) keep(callback, twice);
  call(callback);
}
int main() { int *out = zeros<int>(4); k<<<1, 4>>>(out); show(out, 4); }
