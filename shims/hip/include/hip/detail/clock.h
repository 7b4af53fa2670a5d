// Time on the device.
#pragma once

#include "qualifiers.h"

#include <time.h>

// Not every device has a clock, so the plugin refuses a kernel that reaches one of these.
__HIPSPV_DEVICE long long clock64() { return static_cast<long long>(__builtin_readcyclecounter()); }
__HIPSPV_DEVICE long long wall_clock64() { return clock64(); }
__HIPSPV_DEVICE clock_t clock() { return clock64(); }

// CUDA allows it to sleep for no time at all.
__HIPSPV_REPLACEABLE __HIPSPV_DEVICE void __nanosleep(unsigned) {}
