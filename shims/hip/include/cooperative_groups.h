/* Cooperative groups. */
#pragma once

#include "cuda_runtime.h"

#define _COOPERATIVE_GROUPS_H_

#ifdef __HIP__
#include "hip/detail/groups/collectives.h"
#endif
