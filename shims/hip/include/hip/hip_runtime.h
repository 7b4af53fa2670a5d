// The HIP language and runtime. A plain host compiler gets the host API and the vector types.
#pragma once

#include <hip/hip_common.h>
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#include <hip/hip_version.h>

// Programs written for nvcc count on these without including them. They also come first so that
// our device overloads see the same declarations whatever order a program includes things in.
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __cplusplus
#include "detail/channel.h"
#endif

#ifdef __HIP__
#include "detail/atomics.h"
#include "detail/barriers.h"
#include "detail/clock.h"
#include "detail/complex_arithmetic.h"
#include "detail/contract.h"
#include "detail/conversions.h"
#include "detail/host_math.h"
#include "detail/indices.h"
#include "detail/integer.h"
#include "detail/launch.h"
#include "detail/libc.h"
#include "detail/math.h"
#include "detail/memory.h"
#include "detail/min_max.h"
#include "detail/packed_integers.h"
#include "detail/textures.h"
#include "detail/variadic.h"
#include "detail/warp.h"
#endif
