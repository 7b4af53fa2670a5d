/* Graphs, and the parameters of their nodes.
   CUDA's header of this name is generated from it, without the lines that are marked. */
#pragma once

#include "execution_types.h"
#include "memory_types.h"

typedef __hipspv_graph hipGraph_t;
typedef __hipspv_node hipGraphNode_t;
typedef __hipspv_executable hipGraphExec_t;
typedef unsigned long long hipGraphConditionalHandle;

typedef enum hipStreamCaptureMode {
  hipStreamCaptureModeGlobal = 0,
  hipStreamCaptureModeThreadLocal = 1,
  hipStreamCaptureModeRelaxed = 2
} hipStreamCaptureMode;

typedef enum hipStreamCaptureStatus {
  hipStreamCaptureStatusNone = 0,
  hipStreamCaptureStatusActive = 1,
  hipStreamCaptureStatusInvalidated = 2
} hipStreamCaptureStatus;

typedef enum hipGraphInstantiateFlags {
  hipGraphInstantiateFlagAutoFreeOnLaunch = 1,
  hipGraphInstantiateFlagUpload = 2,
  hipGraphInstantiateFlagDeviceLaunch = 4,
  hipGraphInstantiateFlagUseNodePriority = 8
} hipGraphInstantiateFlags;

typedef enum hipStreamUpdateCaptureDependenciesFlags {
  hipStreamAddCaptureDependencies = 0,
  hipStreamSetCaptureDependencies = 1
} hipStreamUpdateCaptureDependenciesFlags;

typedef enum hipGraphNodeType {
  hipGraphNodeTypeKernel = 0,
  hipGraphNodeTypeMemcpy = 1,
  hipGraphNodeTypeMemset = 2,
  hipGraphNodeTypeHost = 3,
  hipGraphNodeTypeGraph = 4,
  hipGraphNodeTypeEmpty = 5,
  hipGraphNodeTypeWaitEvent = 6,
  hipGraphNodeTypeEventRecord = 7,
  hipGraphNodeTypeExtSemaphoreSignal = 8,
  hipGraphNodeTypeExtSemaphoreWait = 9,
  hipGraphNodeTypeMemAlloc = 10,
  hipGraphNodeTypeMemFree = 11,
  hipGraphNodeTypeConditional = 13
} hipGraphNodeType;

typedef enum hipGraphExecUpdateResult {
  hipGraphExecUpdateSuccess = 0,
  hipGraphExecUpdateError = 1,
  hipGraphExecUpdateErrorTopologyChanged = 2,
  hipGraphExecUpdateErrorNodeTypeChanged = 3,
  hipGraphExecUpdateErrorFunctionChanged = 4,
  hipGraphExecUpdateErrorParametersChanged = 5,
  hipGraphExecUpdateErrorNotSupported = 6,
  hipGraphExecUpdateErrorUnsupportedFunctionChange = 7
} hipGraphExecUpdateResult;

typedef enum hipGraphMemAttributeType {
  hipGraphMemAttrUsedMemCurrent = 0,
  hipGraphMemAttrUsedMemHigh = 1,
  hipGraphMemAttrReservedMemCurrent = 2,
  hipGraphMemAttrReservedMemHigh = 3
} hipGraphMemAttributeType;

typedef enum hipGraphConditionalNodeType {
  hipGraphCondTypeIf = 0,
  hipGraphCondTypeWhile = 1,
  hipGraphCondTypeSwitch = 2
} hipGraphConditionalNodeType;

typedef enum hipGraphConditionalHandleFlags {
  hipGraphCondAssignDefault = 1
} hipGraphConditionalHandleFlags;

typedef struct hipGraphExecUpdateResultInfo_st {
  enum hipGraphExecUpdateResult result;
  hipGraphNode_t errorNode, errorFromNode;
} hipGraphExecUpdateResultInfo;

/* A union of these must not have constructors. */
#ifdef __cplusplus
#define __HIPSPV_NODE_SIZES uint3
#else
#define __HIPSPV_NODE_SIZES dim3
#endif

typedef struct hipKernelNodeParams {
  void *func;
  dim3 gridDim, blockDim;
  unsigned int sharedMemBytes;
  void **kernelParams, **extra;
} hipKernelNodeParams;

typedef struct hipKernelNodeParamsV2 {
  void *func;
  __HIPSPV_NODE_SIZES gridDim, blockDim;
  unsigned int sharedMemBytes;
  void **kernelParams, **extra;
} hipKernelNodeParamsV2;

typedef struct hipMemsetParams {
  void *dst;
  size_t pitch;
  unsigned int value, elementSize;
  size_t width, height;
} hipMemsetParams, hipMemsetParamsV2;

typedef struct hipHostNodeParams {
  hipHostFn_t fn;
  void *userData;
} hipHostNodeParams, hipHostNodeParamsV2;

typedef struct hipMemAllocNodeParams {
  struct hipMemPoolProps poolProps;
  const struct hipMemAccessDesc *accessDescs;
  size_t accessDescCount, bytesize;
  void *dptr;
} hipMemAllocNodeParams, hipMemAllocNodeParamsV2;

typedef struct hipMemcpyNodeParams {
  int flags, reserved[3];
  struct hipMemcpy3DParms copyParams;
} hipMemcpyNodeParams;

typedef struct hipConditionalNodeParams {
  hipGraphConditionalHandle handle;
  enum hipGraphConditionalNodeType type;
  unsigned int size;
  hipGraph_t *phGraph_out;
} hipConditionalNodeParams;

typedef struct hipChildGraphNodeParams {
  hipGraph_t graph;
  int reserved;
} hipChildGraphNodeParams;

typedef struct hipEventRecordNodeParams {
  hipEvent_t event;
} hipEventRecordNodeParams, hipEventWaitNodeParams;

typedef struct hipMemFreeNodeParams {
  void *dptr;
} hipMemFreeNodeParams;

typedef struct hipGraphNodeParams {
  enum hipGraphNodeType type;
  int reserved0[3];
  __extension__ union {
    long long reserved1[29];
    hipKernelNodeParamsV2 kernel;
    hipMemcpyNodeParams memcpy;
    hipMemsetParams memset;
    hipHostNodeParams host;
    hipChildGraphNodeParams graph;
    hipEventWaitNodeParams eventWait;
    hipEventRecordNodeParams eventRecord;
    hipMemAllocNodeParams alloc;
    hipMemFreeNodeParams free;
    hipConditionalNodeParams conditional;
  };
  long long reserved2;
} hipGraphNodeParams;
