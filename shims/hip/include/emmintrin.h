// Clang's header declares vectors of __bf16, a type that Clang 19 refuses on the device side.
// Host code is only parsed there, so any type of that size serves.
#if defined(__HIP_DEVICE_COMPILE__) && __clang_major__ < 20
#pragma push_macro("__bf16")
#undef __bf16
#define __bf16 _Float16
#include_next <emmintrin.h>
#pragma pop_macro("__bf16")
#else
#include_next <emmintrin.h>
#endif
