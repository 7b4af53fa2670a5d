/* What the code that Clang generates for kernels and for <<<>>> needs. */
#pragma once

#include "dim3.h"
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Under -fno-hip-new-launch-api, Clang calls hipConfigureCall and its kin instead. */
__hipspv_status hipLaunchKernel(const void *, dim3, dim3, void **, size_t, __hipspv_stream);
__hipspv_status hipLaunchKernel_spt(const void *, dim3, dim3, void **, size_t, __hipspv_stream);
#ifdef __HIP_DEVICE_COMPILE__
__device__ int __hipspv_configure(unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, size_t,
                                  size_t) __asm__("hipspv.launch.configure");
__HIPSPV_METHOD __hipspv_status __hipPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes = 0,
                                               __hipspv_stream stream = 0) {
  return __hipspv_status(__hipspv_configure(grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                            sharedBytes, reinterpret_cast<size_t>(stream)));
}
#else
__hipspv_status __hipPushCallConfiguration(dim3 grid, dim3 block,
                                           size_t sharedBytes __HIPSPV_DEFAULT(0),
                                           __hipspv_stream stream __HIPSPV_DEFAULT(0));
#endif
__hipspv_status __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes,
                                          __hipspv_stream *stream);

#ifdef __cplusplus
} /* extern "C" */
#endif

#if defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__)
/* Clang registers a file's kernels and variables only after its static constructors, which may use
   them, so we run its registration before them too. That function is local and may be absent, and
   only the assembler can name it without making Clang pick another name. */
__asm__(".ifndef .Lhipspv_registration_named\n"
        ".set .Lhipspv_registration_named, 1\n"
        ".weakref .Lhipspv_registration, __hip_module_ctor\n"
        ".pushsection .data.rel.ro, \"aw\"\n"
        ".balign 8\n"
        "__hipspv_registration: .quad .Lhipspv_registration\n"
        ".popsection\n"
        ".endif");
extern "C" __attribute__((visibility("hidden"))) void (*const __hipspv_registration)();
extern "C" void __hipStartChecks(), __hipPrepareDebugging();
__attribute__((constructor(101))) static void __hipspv_register_early() {
#ifdef __HIPSPV_SANITIZE__
  __hipStartChecks();
#endif
  if (__hipspv_registration) __hipspv_registration();
#ifdef __HIPSPV_DEBUG__
  __hipPrepareDebugging();
#endif
}
#endif
