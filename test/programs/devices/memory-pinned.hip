// Kernels reach pinned and managed memory, also on a device without fine-grained shared memory.
#include "../case.h"

__global__ void put(int *place) { *place = 5; }

int main() {
  int *pinned = nullptr, *managed = nullptr;
  int first = hipHostAlloc((void **)&pinned, 64, 0), second = hipMallocManaged((void **)&managed, 64);
  printf("%d %d\n", first, second);
  (void)hipGetLastError();
  int *out = zeros<int>(1);
  put<<<1, 1>>>(out);
  show(out, 1);
}
