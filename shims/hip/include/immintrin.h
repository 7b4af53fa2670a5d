// As in emmintrin.h. The functions on __bf16 take no stand-in, so their headers are left out.
#if defined(__HIP_DEVICE_COMPILE__) && __clang_major__ < 20
#define __AVX512BF16INTRIN_H
#define __AVX512VLBF16INTRIN_H
#define __AVXNECONVERTINTRIN_H
#pragma push_macro("__bf16")
#undef __bf16
#define __bf16 _Float16
#include_next <immintrin.h>
#pragma pop_macro("__bf16")
#else
#include_next <immintrin.h>
#endif
