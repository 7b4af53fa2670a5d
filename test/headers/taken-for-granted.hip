// What programs use without asking, because AMD's headers offer it.
//
// RUN: hipcc -fsyntax-only %s
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

static_assert(INT_MAX == 0x7fffffff, "");
constexpr half2 both(__half(__half_raw{0x3c00}));
static_assert(both.x.__x == 0x3c00 && both.y.__x == 0x3c00, "");

__global__ void clear(half2 *pair) { *pair = half2(0); }
