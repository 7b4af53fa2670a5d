// As under nvcc, a product is fused into a sum, even across statements, and an intrinsic never is.
// (1 + 2^-12)^2 - (1 + 2^-11) is 2^-24 when fused, and 0 when the product is rounded first.
#include "case.h"

__global__ void kernel(float *out, const float *x, float z) {
  out[0] = x[0] * x[0] - z;
  float product = x[1] * x[1];
  out[1] = product - z;
  out[2] = __fmul_rn(x[2], x[2]) - z;
  out[3] = __fsub_rn(x[3] * x[3], z);
  for (int i = 0; i < 4; i++) out[i] *= 1 << 24;
}

int main() {
  float *out = zeros<float>(4);
  kernel<<<1, 1>>>(out, upload(std::vector<float>(4, 1 + 0x1p-12f)), 1 + 0x1p-11f);
  show(out, 4);
}
