// A 16-bit floating-point type, its pair and their functions. Half precision and bfloat16 have the
// same interface, so each includes this once, having defined:
//
//   __HIPSPV_ONE, __HIPSPV_TWO          the type and its pair
//   __HIPSPV_RAW, __HIPSPV_RAW_TWO      their bits, as plain structs
//   __HIPSPV_FORMAT                     a format from small_floats.h
//   __HIPSPV_NAME(before, after)        a function's name, with the type's in the middle

// Programs define for themselves what their GPU or toolkit lacked, and theirs must win.
#define __HIPSPV_FUNCTION __HIPSPV_REPLACEABLE __HIPSPV_BOTH

#include "types.h"

#include "conversions.h"

#include "arithmetic.h"
#include "comparisons.h"
#ifdef __HIP__
#include "threads.h"
#endif

#undef __HIPSPV_FUNCTION
#undef __HIPSPV_NAME
#undef __HIPSPV_FORMAT
#undef __HIPSPV_RAW_TWO
#undef __HIPSPV_RAW
#undef __HIPSPV_TWO
#undef __HIPSPV_ONE
