// Two pointers are compared without OpPtrEqual, which Intel's compiler for GPUs refuses.
#include "../case.h"

__global__ void k(int *out, int *a, int *b) { out[0] = a == b, out[1] = a != out; }
int main() { int *out = zeros<int>(2), *p = zeros<int>(1); k<<<1, 1>>>(out, p, p); show(out, 2); }
