#include "scale.h"

extern "C" int offset(void);

int main() {
  int *value;
  if (hipMallocManaged(&value, sizeof(int)) != hipSuccess) return 1;
  *value = offset();
  scale(value);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  printf("%d\n", *value);
}
