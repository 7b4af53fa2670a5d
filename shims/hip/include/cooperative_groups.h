/* Cooperative groups within a block. */
#pragma once

#include "cuda_runtime.h"
#include <hip/hip_cooperative_groups.h>
