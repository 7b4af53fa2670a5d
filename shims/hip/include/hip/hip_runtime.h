// The HIP language and runtime. A plain host compiler gets the host API and the vector types.
#pragma once

#include <hip/hip_common.h>
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#include <hip/hip_version.h>

#include "detail/language.h"
#ifdef __HIP__
#include <hip/detail/common/device_runtime.h>
#include "detail/launch.h"
#endif
