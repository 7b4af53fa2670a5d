/* CUDA's host API, for C and C++: HIP's under other names, but for what is defined here. */
#pragma once

/* Leaves out what only HIP has, which could win over a program's own functions and operators. */
#define __HIPSPV_CUDA

#include "hip/detail/cuda_names.h"
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>

/* Programs test for CUDA's headers by their guards. */
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

#define CUDART_VERSION 12000
#define CUDARTAPI
#define CUDART_CB

#ifdef __cplusplus
#define __HIPSPV_CUDA_FUNCTION extern "C++" inline
#else
#define __HIPSPV_CUDA_FUNCTION static __inline__
#endif

/* Not a macro, so that it still names the type after `cudaError_t cudaError;`. */
typedef hipError_t cudaError_t;

#define CUevent_st ihipEvent_t
#define CUstream_st ihipStream_t

#define cudaThreadExit hipDeviceReset
#define cudaThreadGetLimit hipDeviceGetLimit
#define cudaThreadSetLimit hipDeviceSetLimit
#define cudaThreadSynchronize hipDeviceSynchronize

#define cudaDeviceBlockingSync hipDeviceScheduleBlockingSync
#define cudaEventWaitDefault 0
#define cudaSharedmemCarveoutDefault (-1)
#define cudaSharedmemCarveoutMaxL1 0
#define cudaSharedmemCarveoutMaxShared 100

__HIPSPV_CUDA_FUNCTION const char *cudaGetErrorName(cudaError_t error) {
#define __HIPSPV_NAME_IF(name) if (error == name) return #name;
  __HIPSPV_CUDA_ERRORS(__HIPSPV_NAME_IF)
#undef __HIPSPV_NAME_IF
  return "unrecognized error code";
}

__HIPSPV_CUDA_FUNCTION const char *cudaGetErrorString(cudaError_t error) {
  switch ((int)error) {
  case cudaErrorCudartUnloading: return "driver shutting down";
  case cudaErrorInvalidMemcpyDirection: return "invalid copy direction for memcpy";
  case cudaErrorNoDevice: return "no CUDA-capable device is detected";
  case cudaErrorInvalidKernelImage: return "device kernel image is invalid";
  case cudaErrorUnsupportedLimit: return "limit is not supported on this architecture";
  case cudaErrorIllegalAddress: return "an illegal memory access was encountered";
  default: break;
  }
#define __HIPSPV_DESCRIBE_IF(name) if (error == name) return hipGetErrorString(error);
  __HIPSPV_CUDA_ERRORS(__HIPSPV_DESCRIBE_IF)
#undef __HIPSPV_DESCRIBE_IF
  return "unrecognized error code";
}

__HIPSPV_CUDA_FUNCTION cudaError_t cudaRuntimeGetVersion(int *version) {
  if (!version) return cudaErrorInvalidValue;
  *version = CUDART_VERSION;
  return cudaSuccess;
}

__HIPSPV_CUDA_FUNCTION cudaError_t cudaDriverGetVersion(int *version) {
  return cudaRuntimeGetVersion(version);
}

#ifdef __cplusplus
__HIPSPV_CUDA_FUNCTION cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable,
                                                        cudaGraph_t graph,
                                                        unsigned long long flags = 0) {
  return hipGraphInstantiateWithFlags(executable, graph, flags);
}
/* As it was before CUDA 12. */
__HIPSPV_CUDA_FUNCTION cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable,
                                                        cudaGraph_t graph, cudaGraphNode_t *failed,
                                                        char *log, size_t log_size) {
  return hipGraphInstantiate(executable, graph, failed, log, log_size);
}
#else
#define cudaGraphInstantiate hipGraphInstantiateWithFlags
#endif
