// A ReLU and a clamp meet zeros of both signs. Prints the sign bit of each result.
#include "../case.h"

__global__ void k(const float *a, const float *b, int *out) {
  int t = threadIdx.x;
  out[t] = __float_as_uint(fmaxf(a[t], b[t])) >> 31;
  out[2 + t] = __float_as_uint(fminf(a[t], b[t])) >> 31;
  out[4 + t] = (unsigned long long)__double_as_longlong(fmax((double)a[t], (double)b[t])) >> 63;
  out[6 + t] = (unsigned long long)__double_as_longlong(fmin((double)a[t], (double)b[t])) >> 63;
  out[8 + t] = __float_as_uint(fmaxf(a[t], 0.0f)) >> 31;
}
int main() {
  int *out = zeros<int>(10);
  k<<<1, 2>>>(upload(std::vector<float>{-0.0f, 0.0f}), upload(std::vector<float>{0.0f, -0.0f}), out);
  show(out, 10);
}
