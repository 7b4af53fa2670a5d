/* The part of CUDA's driver API that loads and launches modules, for C and C++.
   A device has one context, the runtime's, so the two APIs share memory and streams. */
#pragma once

#include "cuda_runtime_api.h"
#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION CUDART_VERSION
#define CUDAAPI

typedef hipError_t CUresult;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef hipModule_t CUmodule;
typedef hipFunction_t CUfunction;
typedef hipStream_t CUstream;
typedef hipEvent_t CUevent;
typedef hipDeviceAttribute_t CUdevice_attribute;

#define CUDA_SUCCESS hipSuccess
#define CUDA_ERROR_INVALID_VALUE hipErrorInvalidValue
#define CUDA_ERROR_OUT_OF_MEMORY hipErrorOutOfMemory
#define CUDA_ERROR_NOT_INITIALIZED hipErrorNotInitialized
#define CUDA_ERROR_NO_DEVICE hipErrorNoDevice
#define CUDA_ERROR_INVALID_DEVICE hipErrorInvalidDevice
#define CUDA_ERROR_INVALID_IMAGE hipErrorInvalidImage
#define CUDA_ERROR_INVALID_CONTEXT hipErrorInvalidContext
#define CUDA_ERROR_FILE_NOT_FOUND hipErrorFileNotFound
#define CUDA_ERROR_INVALID_HANDLE hipErrorInvalidHandle
#define CUDA_ERROR_NOT_FOUND hipErrorNotFound
#define CUDA_ERROR_NOT_READY hipErrorNotReady
#define CUDA_ERROR_LAUNCH_FAILED hipErrorLaunchFailure
#define CUDA_ERROR_NOT_SUPPORTED hipErrorNotSupported
#define CUDA_ERROR_UNKNOWN hipErrorUnknown

#define CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR hipDeviceAttributeComputeCapabilityMajor
#define CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR hipDeviceAttributeComputeCapabilityMinor
#define CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK hipDeviceAttributeMaxSharedMemoryPerBlock
#define CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK hipDeviceAttributeMaxThreadsPerBlock
#define CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT hipDeviceAttributeMultiprocessorCount
#define CU_DEVICE_ATTRIBUTE_WARP_SIZE hipDeviceAttributeWarpSize
#define CU_EVENT_DEFAULT hipEventDefault
#define CU_EVENT_DISABLE_TIMING hipEventDisableTiming
#define CU_STREAM_DEFAULT hipStreamDefault
#define CU_STREAM_NON_BLOCKING hipStreamNonBlocking
#define CU_LAUNCH_PARAM_BUFFER_POINTER HIP_LAUNCH_PARAM_BUFFER_POINTER
#define CU_LAUNCH_PARAM_BUFFER_SIZE HIP_LAUNCH_PARAM_BUFFER_SIZE
#define CU_LAUNCH_PARAM_END HIP_LAUNCH_PARAM_END

#define cuInit hipInit
#define cuDriverGetVersion cudaDriverGetVersion
#define cuDeviceGet hipDeviceGet
#define cuDeviceGetAttribute hipDeviceGetAttribute
#define cuDeviceGetCount hipGetDeviceCount
#define cuDeviceGetName hipDeviceGetName
#define cuDeviceTotalMem hipDeviceTotalMem
#define cuCtxGetDevice hipGetDevice
#define cuCtxSynchronize hipDeviceSynchronize
#define cuModuleLoad hipModuleLoad
#define cuModuleLoadData hipModuleLoadData
#define cuModuleLoadFatBinary hipModuleLoadData
#define cuModuleGetFunction hipModuleGetFunction
#define cuModuleUnload hipModuleUnload
#define cuLaunchKernel hipModuleLaunchKernel
#define cuMemGetInfo hipMemGetInfo
#define cuStreamCreate hipStreamCreateWithFlags
#define cuStreamDestroy hipStreamDestroy
#define cuStreamSynchronize hipStreamSynchronize
#define cuEventCreate hipEventCreateWithFlags
#define cuEventDestroy hipEventDestroy
#define cuEventElapsedTime hipEventElapsedTime
#define cuEventRecord hipEventRecord
#define cuEventSynchronize hipEventSynchronize

__HIPSPV_CUDA_FUNCTION CUresult cuGetErrorString(CUresult error, const char **text) {
  if (!text) return CUDA_ERROR_INVALID_VALUE;
  *text = cudaGetErrorString(error);
  return CUDA_SUCCESS;
}

/* A context's handle is its device's number plus one. */
__HIPSPV_CUDA_FUNCTION CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  if (!context) return CUDA_ERROR_INVALID_VALUE;
  *context = (CUcontext)((uintptr_t)device + 1);
  return hipDeviceGet(&device, device);
}
__HIPSPV_CUDA_FUNCTION CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  return hipDeviceGet(&device, device);
}
__HIPSPV_CUDA_FUNCTION CUresult cuCtxSetCurrent(CUcontext context) {
  return context ? hipSetDevice((int)((uintptr_t)context - 1)) : CUDA_SUCCESS;
}
__HIPSPV_CUDA_FUNCTION CUresult cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device) {
  CUresult result = cuDevicePrimaryCtxRetain(context, device);
  (void)flags; /* They choose how the host waits. */
  return result == CUDA_SUCCESS ? hipSetDevice(device) : result;
}
__HIPSPV_CUDA_FUNCTION CUresult cuCtxDestroy(CUcontext context) {
  return context ? hipDeviceSynchronize() : CUDA_ERROR_INVALID_VALUE;
}

/* A device address is an integer here, and a pointer in HIP. */
__HIPSPV_CUDA_FUNCTION CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
  void *pointer = 0;
  CUresult result = address && bytes ? hipMalloc(&pointer, bytes) : CUDA_ERROR_INVALID_VALUE;
  if (result == CUDA_SUCCESS) *address = (CUdeviceptr)pointer;
  return result;
}
__HIPSPV_CUDA_FUNCTION CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *bytes,
                                                  CUmodule module, const char *name) {
  void *pointer = 0;
  CUresult result = hipModuleGetGlobal(&pointer, bytes, module, name);
  if (result == CUDA_SUCCESS && address) *address = (CUdeviceptr)pointer;
  return result;
}
__HIPSPV_CUDA_FUNCTION CUresult cuMemFree(CUdeviceptr address) { return hipFree((void *)address); }
__HIPSPV_CUDA_FUNCTION CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes) {
  return hipMemcpyHtoD((void *)to, from, bytes);
}
__HIPSPV_CUDA_FUNCTION CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes) {
  return hipMemcpyDtoH(to, (void *)from, bytes);
}
__HIPSPV_CUDA_FUNCTION CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return hipMemcpyDtoD((void *)to, (void *)from, bytes);
}
__HIPSPV_CUDA_FUNCTION CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  return hipMemsetD8((void *)to, value, count);
}
__HIPSPV_CUDA_FUNCTION CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  return hipMemsetD32((void *)to, (int)value, count);
}
