// HIP's keywords. Under a plain host compiler, those that choose a side mean nothing.
#pragma once

#ifdef __HIP__

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#ifdef __HIP_DEVICE_COMPILE__
// For SPIR-V, Clang gives a kernel's type a calling convention of its own, and so refuses
// `void (*f)(float *) = kernel`. Naming a convention that neither side has puts the default back.
// The code that Clang generates is still a kernel's.
#define __global__                                                                                 \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wignored-attributes\"")    \
  __attribute__((global, pascal)) _Pragma("clang diagnostic pop")
// Clang drops its own attribute for SPIR-V. The plugin reads this one.
#define __launch_bounds__(...) __attribute__((annotate("hipspv.launch_bounds", __VA_ARGS__)))
#else
#define __global__ __attribute__((global))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#endif
#if defined(__HIPSPV_CUDA) && __has_attribute(hipspv_shared)
#define __shared__ __attribute__((hipspv_shared))
#else
#define __shared__ __attribute__((shared))
#endif
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
// Clang knows __noinline__ as a keyword.

// Without debug locations of its own, inlined code takes its caller's, so errors name the user's
// line. Internal linkage keeps `sin(float)` apart from a built-in that is mangled alike.
#define __HIPSPV_INLINE inline __attribute__((always_inline, nodebug))
#define __HIPSPV_DEVICE static __device__ __HIPSPV_INLINE
#define __HIPSPV_BOTH static __host__ __device__ __HIPSPV_INLINE
#define __HIPSPV_METHOD __host__ __device__ __HIPSPV_INLINE

#else

#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
// Empty, because the C++ library writes __attribute__((__noinline__)).
#define __noinline__

#define __HIPSPV_BOTH static inline
#define __HIPSPV_METHOD inline

#endif

#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))

// For what only one of HIP and CUDA has, which programs often define for themselves. A plain
// function wins over our template instead of clashing with it.
#define __HIPSPV_REPLACEABLE template <int = 0>
