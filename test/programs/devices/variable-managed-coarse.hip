// A managed variable works on a device without fine-grained shared memory.
#include "../case.h"

__managed__ int total = 1;
__global__ void add() { total += 4; }

int main() {
  (void)hipGetLastError();
  add<<<1, 1>>>();
  finish();
  printf("%d\n", total);
}
