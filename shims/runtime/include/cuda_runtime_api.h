/* CUDA's host API, for C and C++: the functions that it shares with HIP, and these. What is not
   declared is not supported. */
#pragma once

#include "hip/detail/cuda/errors.h"

#include "hip/detail/launch_support.h"

#include "hip/detail/cuda/functions.h"
#include "hip/detail/cuda/properties.h"
#include "hip/detail/cuda/version.h"

/* Programs test for CUDA's headers by their guards. */
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __HOST_DEFINES_H__
#define __VECTOR_TYPES_H__
#define __TEXTURE_TYPES_H__
#define __SURFACE_TYPES_H__

/* Build systems read this line. */
#define CUDART_VERSION 12060
#define CUDARTAPI
#define CUDART_CB
#define __device_builtin__

#define cudaDeviceBlockingSync cudaDeviceScheduleBlockingSync

typedef struct cudaPointerAttributes {
  enum cudaMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
} cudaPointerAttributes;

typedef enum cudaDeviceP2PAttr {
  cudaDevP2PAttrPerformanceRank = 1,
  cudaDevP2PAttrAccessSupported = 2,
  cudaDevP2PAttrNativeAtomicSupported = 3,
  cudaDevP2PAttrCudaArrayAccessSupported = 4
} cudaDeviceP2PAttr;

typedef enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100
} cudaSharedCarveout;

#ifdef __cplusplus
extern "C" {
#endif

/* Errors */
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);

/* Devices */
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device);
cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wanted);
cudaError_t cudaRuntimeGetVersion(int *version);
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadGetLimit(size_t *value, cudaLimit limit);
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference);

/* Peers */
cudaError_t cudaDeviceGetP2PAttribute(int *value, cudaDeviceP2PAttr attribute, int device, int peer);

/* Pointers and hints */
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer);

/* Arrays and textures */
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *sampling,
                                    const cudaResourceViewDesc *view);

/* Graphs */
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                     unsigned long long *id __HIPSPV_DEFAULT(0),
                                     cudaGraph_t *graph __HIPSPV_DEFAULT(0),
                                     const cudaGraphNode_t **dependencies __HIPSPV_DEFAULT(0),
                                     size_t *dependencyCount __HIPSPV_DEFAULT(0));
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long flags __HIPSPV_DEFAULT(0));
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome);

/* Function attributes and occupancy */
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel);

/* Profiling. No profiler is attached, and without one these do nothing in CUDA either. */
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

#ifdef __cplusplus
} /* extern "C" */
#endif

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#include "hip/detail/cuda/per_thread.h"
#endif

#ifdef __cplusplus
#include "hip/detail/cuda/overloads.h"

/* As they were before CUDA 12. */
extern "C++" {
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                        cudaGraphNode_t *, char *, size_t) {
  return cudaGraphInstantiate(executable, graph, 0);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                       cudaGraphNode_t *errorNode,
                                       cudaGraphExecUpdateResult *result) {
  cudaGraphExecUpdateResultInfo outcome = {cudaGraphExecUpdateError, 0, 0};
  cudaError_t status = cudaGraphExecUpdate(executable, graph, &outcome);
  if (errorNode) *errorNode = outcome.errorNode;
  if (result) *result = outcome.result;
  return status;
}
} /* extern "C++" */
#endif
