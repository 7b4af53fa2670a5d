// Markers that tell the plugin which headers made a module. The host never sees or registers them.
#pragma once

#include "qualifiers.h"

#ifdef __HIP_DEVICE_COMPILE__
extern "C" {
__attribute__((used, weak)) __device__ int __hipspv_contract_1;
#ifdef __CLANG_RDC__
__attribute__((used, weak)) __device__ int __hipspv_relocatable;
#endif
}
#endif
