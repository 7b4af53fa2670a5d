/* The device's side has _OPENMP but ignores the pragmas, without which OpenMP's header would define
   a function twice. */
#pragma once

#pragma push_macro("_OPENMP")
#ifdef __HIP_DEVICE_COMPILE__
#undef _OPENMP
#endif
#include_next <omp.h>
#pragma pop_macro("_OPENMP")
