#include <hip/hip_runtime_api.h>
#include <stdio.h>

void triple(int *value);
extern "C" int rtc_version(void);

int main() {
  int *device, value = rtc_version();
  if (hipMalloc(&device, sizeof value)) return 1;
  if (hipMemcpy(device, &value, sizeof value, hipMemcpyHostToDevice)) return 1;
  triple(device);
  if (hipMemcpy(&value, device, sizeof value, hipMemcpyDeviceToHost)) return 1;
#ifdef __clang__
  printf("%d from Clang\n", value);
#else
  printf("%d from GCC\n", value);
#endif
}
