// Time on the device.
#pragma once

#include "qualifiers.h"

#include <time.h>

namespace __hipspv {
__device__ __attribute__((nothrow)) long long cycles() __asm__("hipspv.query.cycles");
__device__ __attribute__((nothrow)) long long nanoseconds() __asm__("hipspv.query.nanoseconds");
} // namespace __hipspv

__HIPSPV_DEVICE long long clock64() { return __hipspv::cycles(); }
__HIPSPV_DEVICE long long wall_clock64() { return __hipspv::nanoseconds(); }
__HIPSPV_DEVICE clock_t clock() { return clock64(); }

// CUDA allows it to sleep for no time at all.
__HIPSPV_REPLACEABLE __HIPSPV_DEVICE void __nanosleep(unsigned) {}
