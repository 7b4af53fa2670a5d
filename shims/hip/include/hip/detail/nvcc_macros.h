/* What nvcc predefines. A HIP source has these only while it reads CCCL. */
#include <hip/detail/cuda/version.h>

#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ __HIPSPV_CUDA_MAJOR
#define __CUDACC_VER_MINOR__ __HIPSPV_CUDA_MINOR
#define __CUDACC_VER_BUILD__ 0

#ifdef __HIP__
#define __CUDACC__ 1
#ifdef __HIP_DEVICE_COMPILE__
#define __CUDA_ARCH__ __CUDA_ARCH_LIST__
#endif

#ifdef __CLANG_RDC__
#define __CUDACC_RDC__ 1
/* CUB and Thrust would launch from the device through pointers. */
#define CUB_DISABLE_CDP
#endif

/* nvcc gives lambdas for the device types that the host cannot look into. Here they are plain. */
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#endif
