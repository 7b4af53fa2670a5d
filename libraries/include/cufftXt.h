/* Transforms whose types are arguments, and callbacks. */
#pragma once
#define _CUFFTXT_H_

#include "cufft.h"

#include "hip/detail/fft_callbacks.h"

typedef enum cufftXtCallbackType_t {
  CUFFT_CB_{LD,ST}_{COMPLEX,COMPLEX_DOUBLE,REAL,REAL_DOUBLE},
  CUFFT_CB_UNDEFINED
} cufftXtCallbackType;

typedef cufftComplex (*cufftCallbackLoadC)(void *input, size_t offset, void *info, void *shared);
typedef cufftDoubleComplex (*cufftCallbackLoadZ)(void *input, size_t offset, void *info, void *shared);
typedef cufftReal (*cufftCallbackLoadR)(void *input, size_t offset, void *info, void *shared);
typedef cufftDoubleReal (*cufftCallbackLoadD)(void *input, size_t offset, void *info, void *shared);
typedef void (*cufftCallbackStoreC)(void *output, size_t offset, cufftComplex element, void *info, void *shared);
typedef void (*cufftCallbackStoreZ)(void *output, size_t offset, cufftDoubleComplex element, void *info, void *shared);
typedef void (*cufftCallbackStoreR)(void *output, size_t offset, cufftReal element, void *info, void *shared);
typedef void (*cufftCallbackStoreD)(void *output, size_t offset, cufftDoubleReal element, void *info, void *shared);

#ifdef __cplusplus
extern "C" {
#endif

cufftResult cufftXt{MakePlan,GetSize}Many(cufftHandle plan, int rank, long long *n, long long *inembed, long long istride, long long idist, cudaDataType inputType, long long *onembed, long long ostride, long long odist, cudaDataType outputType, long long batch, size_t *workSize, cudaDataType executionType);
cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction);
cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type);
/* Called by cufftXtSetCallback. */
cufftResult cufftXtSetCallbackKernel(cufftHandle plan, void **callback, cufftXtCallbackType type, void **info, const void *kernel);

#ifdef __cplusplus
}
#endif

#ifdef __HIP__
/* A pointer to a device function means something only in its own module, so that is where the kernel
   which calls it is built. */
template <class Pointer> static cufftResult cufftXtSetCallback(cufftHandle plan, Pointer **callback, cufftXtCallbackType type, void *const *info) {
  return cufftXtSetCallbackKernel(plan, (void **)callback, type, const_cast<void **>(info), (const void *)__hipspv_fft_call<Pointer>);
}
#endif
