// hipCUB, which is CUB under another name.
#pragma once

#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>

#include <cub/cub.cuh>

#define HIPCUB_DEVICE __device__
#define HIPCUB_HOST __host__
#define HIPCUB_HOST_DEVICE __host__ __device__
#define HIPCUB_RUNTIME_FUNCTION __host__
#define HIPCUB_SHARED_MEMORY __shared__
#define HIPCUB_WARP_THREADS 32
#define HIPCUB_DEVICE_WARP_THREADS 32
#define HIPCUB_HOST_WARP_THREADS 32
#define HIPCUB_MAX_WARP_SIZE 32
#define HipcubDebug(error) CubDebug(error)

namespace hipcub {
using namespace CUB_NS_QUALIFIER;
}
