// Run through coarse-loader.c. The launch must work or fail; the process must not crash.
#include "../case.h"

__managed__ int total = 1;
__global__ void add() { total += 4; }

int main() {
  (void)hipGetLastError();
  add<<<1, 1>>>();
  finish();
  printf("%d\n", total);
}
