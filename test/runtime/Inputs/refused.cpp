// Registers a module the way that Clang's generated code does.
#include "check.h"

struct Wrapper { unsigned magic, version; const void *image, *unused; };

extern "C" {
void **__hipRegisterFatBinary(const Wrapper *);
void __hipUnregisterFatBinary(void **);
int __hipRegisterFunction(void **, const void *, const char *, const char *, int, void *, void *, void *, void *, void *);
}

char image[1 << 16], kernel;

int main(int, char **argv) {
  CHECK(fread(image, 1, sizeof image, fopen(argv[1], "rb")) > 0);
  for (unsigned magic : {0x12345678, 0x48495046}) {
    Wrapper wrapper = {magic, 1, image, nullptr};
    void **handle = __hipRegisterFatBinary(&wrapper);
    __hipRegisterFunction(handle, &kernel, "doomed", "doomed", -1, 0, 0, 0, 0, 0);
    for (int attempt = 0; attempt < 2; attempt++)
      FAILS(hipErrorInvalidImage, hipLaunchKernel(&kernel, 1, 1, nullptr));
    __hipUnregisterFatBinary(handle);
    FAILS(hipErrorInvalidDeviceFunction, hipLaunchKernel(&kernel, 1, 1, nullptr));
  }
  return failures;
}
