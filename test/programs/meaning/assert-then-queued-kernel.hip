// One kernel asserts that indices are in range, and the next, already queued, uses them. A GPU never runs it.
// chipStar's contract prints the assertion on standard output.
// EXCLUDE: contract=chipstar
#include "../case.h"
#include <cassert>

__global__ void validate(const int *index, int size) { assert(index[threadIdx.x] < size); }
__global__ void scatter(const int *index, int *out) { out[index[threadIdx.x]] = 1; }
int main() {
  int *index = upload(std::vector<int>{0, 1, 2000000000, 3}), *out = zeros<int>(4);
  validate<<<1, 4>>>(index, 4);
  scatter<<<1, 4>>>(index, out);
  printf("%d\n", hipDeviceSynchronize() == hipErrorAssert);
}
