// Shared by the device library's sources.
#pragma once

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#include "operations.h"

// Starts the definition of the C function `name`. The operations have many of these names, so only
// the symbol gets it.
#define EXPORT(Result, name, parameters)                                                           \
  INLINE Result exported_##name parameters __asm__(#name);                                         \
  Result exported_##name parameters

// A function of `x`, and its `float` form, which rounds the `double` result.
#define THROUGH_DOUBLE(name, result)                                                               \
  EXPORT(double, name, (double x)) { return result; }                                              \
  EXPORT(float, name##f, (float x)) { return (float)exported_##name(x); }

#define INLINE __attribute__((always_inline))
#define OVERLOAD __attribute__((overloadable))
// For a long helper of several functions. Clang reads the whole library for every program.
#define SHARED __attribute__((noinline))
