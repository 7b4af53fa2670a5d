// What device code has in both HIP and CUDA. It comes after one of their host APIs.
#pragma once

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

#ifdef __HIP__
#include "address_spaces.h"
#include "atomics.h"
#include "barriers.h"
#include "clock.h"
#include "complex_arithmetic.h"
#include "contract.h"
#include "conversions.h"
#include "host_math.h"
#include "indices.h"
#include "integer.h"
#include "libc.h"
#include "math.h"
#include "memory.h"
#include "min_max.h"
#include "packed_integers.h"
#include "surfaces.h"
#include "textures.h"
#include "variadic.h"
#include "warp.h"
#endif
