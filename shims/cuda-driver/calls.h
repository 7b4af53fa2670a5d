// How each of libcuda's functions calls the runtime.
#pragma once

int __hipspvEnterDriverCall(int is_per_thread);
void __hipspvLeaveDriverCall(int last_error);

// An error of the driver API does not become the runtime API's last one.
#define CALL(is_per_thread, call)                                                                  \
  int last_error = __hipspvEnterDriverCall(is_per_thread);                                         \
  CUresult result = call;                                                                          \
  __hipspvLeaveDriverCall(last_error);                                                             \
  return result;

// Defines what the exported function of this name calls.
#define ADAPTED(name, ...)                                                                         \
  __typeof__(name) adapted_##name __attribute__((visibility("hidden")));                           \
  CUresult adapted_##name(__VA_ARGS__)

// Only libcuda has NVIDIA's names. In a program that links it, they would take the calls that an
// OpenCL driver makes to NVIDIA's library. So cuda.h gives each function a name of our own.
#ifdef PLAIN_NAMES
#define PLAIN_NAME(name, own) __asm__(".globl " #name "\n.set " #name ", " #own);
#else
#define PLAIN_NAME(name, own)
#endif
