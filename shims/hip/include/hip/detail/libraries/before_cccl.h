// Makes a HIP source look like a CUDA one, until after_cccl.h.
#include <cuda_bf16.h>

#define __CUDA_ARCH_LIST__ 800
// Ported programs say `namespace cub = hipcub`.
#define CUB_WRAPPED_NAMESPACE __hipspv_cccl
#include "../nvcc_macros.h"

#ifdef NDEBUG
// CCCL then declares it for both sides, which Clang refuses beside our overload.
#define __assert_fail __hipspv_disabled_assertion
#endif
