// A string from a table has the address that code compares it with, although another kernel wrote
// the table.

// RUN: env HIPSPV_OPTIONS=contract=chipstar hipcc -O2 %s -o %t
// RUN: %pocl %t | grep -x 'second 1'

#include <hip/hip_runtime.h>

static constexpr const char *formats[] = {"first %d\n", "second %d\n"};
__global__ void k(int one) { printf(formats[one], one); }
int main() { k<<<1, 1>>>(1); }
