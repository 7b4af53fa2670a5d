// Cooperative groups, and the collectives on them.
#pragma once

#include <hip/hip_runtime.h>

#ifdef __HIP__
#include "detail/groups/collectives.h"
#include "detail/groups/groups.h"
#include "detail/groups/tiles.h"
#endif
