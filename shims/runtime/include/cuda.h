/* CUDA's driver API, for C and C++. What is not declared here is not supported.

   libcuda is generated from this header. `cuX` calls `hipX`, or the function that is named after its
   declaration. Those marked "adapted" are in shims/cuda-driver. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include "hip/detail/cuda/driver_types.h"
#include <stdint.h>
#include <stdlib.h>

/* Build systems read this line. */
#define CUDA_VERSION 12060
#define CUDAAPI
#define CUDA_CB

#ifdef __cplusplus
extern "C" {
#endif

/* Errors and versions */
CUresult cuGetErrorName(CUresult error, const char **name); /* adapted */
CUresult cuGetErrorString(CUresult error, const char **text); /* adapted */
CUresult cuInit(unsigned flags);
CUresult cuDriverGetVersion(int *version); /* cudaDriverGetVersion */
CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags,
                          void *outcome); /* adapted */

/* Devices */
CUresult cuDeviceGet(CUdevice *device, int ordinal);
CUresult cuDeviceGetCount(int *count); /* hipGetDeviceCount */
CUresult cuDeviceGetName(char *name, int room, CUdevice device);
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device);
CUresult cuDeviceGetPCIBusId(char *text, int room, CUdevice device);
CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device);
CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device);
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device);
    /* cudaDeviceGetAttribute */
CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer);

/* Contexts */
CUresult cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device);
CUresult cuCtxDestroy(CUcontext context);
CUresult cuCtxPushCurrent(CUcontext context);
CUresult cuCtxPopCurrent(CUcontext *context);
CUresult cuCtxSetCurrent(CUcontext context);
CUresult cuCtxGetCurrent(CUcontext *context);
CUresult cuCtxGetDevice(CUdevice *device);
CUresult cuCtxGetFlags(unsigned *flags); /* hipGetDeviceFlags */
CUresult cuCtxSynchronize(void);
CUresult cuCtxGetLimit(size_t *value, CUlimit limit); /* hipDeviceGetLimit */
CUresult cuCtxSetLimit(CUlimit limit, size_t value); /* hipDeviceSetLimit */
CUresult cuCtxGetCacheConfig(CUfunc_cache *preference); /* hipDeviceGetCacheConfig */
CUresult cuCtxSetCacheConfig(CUfunc_cache preference); /* hipDeviceSetCacheConfig */
CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest);
    /* hipDeviceGetStreamPriorityRange */
CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags);
CUresult cuCtxDisablePeerAccess(CUcontext peer);
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device);
CUresult cuDevicePrimaryCtxRelease(CUdevice device);
CUresult cuDevicePrimaryCtxReset(CUdevice device);
CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags);
CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *isActive);

/* Modules. An image is what cucc or NVRTC wrote, and a link takes one. */
CUresult cuModuleLoad(CUmodule *module, const char *path);
CUresult cuModuleLoadData(CUmodule *module, const void *image);
CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image); /* hipModuleLoadData */
CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned optionCount,
                            CUjit_option *options, void **values); /* adapted */
CUresult cuModuleUnload(CUmodule module);
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name);
CUresult cuModuleGetGlobal(CUdeviceptr *address, size_t *size, CUmodule module, const char *name);
CUresult cuLinkCreate(unsigned optionCount, CUjit_option *options, void **values,
                      CUlinkState *link); /* adapted */
CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void *image, size_t size,
                       const char *name, unsigned optionCount, CUjit_option *options,
                       void **values); /* adapted */
CUresult cuLinkComplete(CUlinkState link, void **image, size_t *size); /* adapted */
CUresult cuLinkDestroy(CUlinkState link); /* adapted */

/* Launches */
CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                        unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                        CUstream stream, void **arguments, void **extra);
    /* hipModuleLaunchKernel */
CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY,
                                   unsigned gridZ, unsigned blockX, unsigned blockY,
                                   unsigned blockZ, unsigned sharedBytes, CUstream stream,
                                   void **arguments); /* hipModuleLaunchCooperativeKernel */
CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data);
CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function);
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value);
    /* hipModuleFuncSetAttribute */
CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference); /* adapted */
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int threads,
                                                     size_t sharedBytes);
    /* hipModuleOccupancyMaxActiveBlocksPerMultiprocessor */
CUresult cuOccupancyMaxPotentialBlockSize(int *grid, int *block, CUfunction function,
                                          CUoccupancyB2DSize sharedBytesFor, size_t sharedBytes,
                                          int maxThreads); /* adapted */

/* Memory */
CUresult cuMemGetInfo(size_t *free, size_t *total);
CUresult cuMemAlloc(CUdeviceptr *address, size_t size); /* adapted */
CUresult cuMemAllocPitch(CUdeviceptr *address, size_t *pitch, size_t width, size_t height,
                         unsigned elementSize);
CUresult cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags);
    /* hipMallocManaged */
CUresult cuMemAllocAsync(CUdeviceptr *address, size_t size, CUstream stream); /* hipMallocAsync */
CUresult cuMemFree(CUdeviceptr address); /* hipFree */
CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream); /* hipFreeAsync */
CUresult cuMemAllocHost(void **pointer, size_t size);
CUresult cuMemHostAlloc(void **pointer, size_t size, unsigned flags); /* hipHostAlloc */
CUresult cuMemFreeHost(void *pointer); /* hipFreeHost */
CUresult cuMemHostRegister(void *pointer, size_t size, unsigned flags); /* hipHostRegister */
CUresult cuMemHostUnregister(void *pointer); /* hipHostUnregister */
CUresult cuMemHostGetDevicePointer(CUdeviceptr *address, void *pointer, unsigned flags);
    /* hipHostGetDevicePointer */
CUresult cuMemGetAddressRange(CUdeviceptr *base, size_t *size, CUdeviceptr address);
CUresult cuMemPrefetchAsync(CUdeviceptr address, size_t size, CUdevice device, CUstream stream);
CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address);
    /* adapted */

/* Virtual memory */
CUresult cuMemGetAllocationGranularity(size_t *granularity, const CUmemAllocationProp *properties,
                                       CUmemAllocationGranularity_flags option);
CUresult cuMemAddressReserve(CUdeviceptr *address, size_t size, size_t alignment,
                             CUdeviceptr wanted, unsigned long long flags);
CUresult cuMemAddressFree(CUdeviceptr address, size_t size);
CUresult cuMemCreate(CUmemGenericAllocationHandle *memory, size_t size,
                     const CUmemAllocationProp *properties, unsigned long long flags);
CUresult cuMemRelease(CUmemGenericAllocationHandle memory);
CUresult cuMemMap(CUdeviceptr address, size_t size, size_t offset,
                  CUmemGenericAllocationHandle memory, unsigned long long flags);
CUresult cuMemUnmap(CUdeviceptr address, size_t size);
CUresult cuMemSetAccess(CUdeviceptr address, size_t size, const CUmemAccessDesc *accesses,
                        size_t count);
CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp *properties,
                                                CUmemGenericAllocationHandle memory);
CUresult cuMemExportToShareableHandle(void *descriptor, CUmemGenericAllocationHandle memory,
                                      CUmemAllocationHandleType type, unsigned long long flags);
CUresult cuMemImportFromShareableHandle(CUmemGenericAllocationHandle *memory, void *descriptor,
                                        CUmemAllocationHandleType type);

/* Copies and fills */
CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size); /* adapted */
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream);
    /* adapted */
CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t size);
CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t size);
CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t size);
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t size, CUstream stream);
CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t size, CUstream stream);
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream);
CUresult cuMemcpyHtoA(CUarray to, size_t offset, const void *from, size_t size);
CUresult cuMemcpyAtoH(void *to, CUarray from, size_t offset, size_t size);
CUresult cuMemcpy2D(const CUDA_MEMCPY2D *copy); /* adapted */
CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy); /* adapted */
CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream); /* adapted */
CUresult cuMemcpy3D(const CUDA_MEMCPY3D *copy); /* adapted */
CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream); /* adapted */
CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count);
CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream);
CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count);
CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream);
CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count);
CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream);

/* Arrays, textures and surfaces */
CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *description);
CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *description);
CUresult cuArrayDestroy(CUarray array);
CUresult cuTexObjectCreate(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                           const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view);
    /* adapted */
CUresult cuTexObjectDestroy(CUtexObject texture); /* hipDestroyTextureObject */
CUresult cuSurfObjectCreate(CUsurfObject *surface, const CUDA_RESOURCE_DESC *resource);
    /* hipCreateSurfaceObject */
CUresult cuSurfObjectDestroy(CUsurfObject surface); /* hipDestroySurfaceObject */

/* Streams and events */
CUresult cuStreamCreate(CUstream *stream, unsigned flags); /* hipStreamCreateWithFlags */
CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority);
CUresult cuStreamGetFlags(CUstream stream, unsigned *flags);
CUresult cuStreamGetPriority(CUstream stream, int *priority);
CUresult cuStreamDestroy(CUstream stream);
CUresult cuStreamQuery(CUstream stream);
CUresult cuStreamSynchronize(CUstream stream);
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags);
CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback function, void *data,
                             unsigned flags);
CUresult cuEventCreate(CUevent *event, unsigned flags); /* hipEventCreateWithFlags */
CUresult cuEventDestroy(CUevent event);
CUresult cuEventRecord(CUevent event, CUstream stream);
CUresult cuEventQuery(CUevent event);
CUresult cuEventSynchronize(CUevent event);
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent stop);

/* Graphs */
CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode);
CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph);
CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status);
CUresult cuGraphInstantiate(CUgraphExec *executable, CUgraph graph, unsigned long long flags);
    /* hipGraphInstantiateWithFlags */
CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph,
                                     unsigned long long flags);
CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream);
CUresult cuGraphDestroy(CUgraph graph);
CUresult cuGraphExecDestroy(CUgraphExec executable);

#ifdef __cplusplus
} /* extern "C" */
#endif

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#include "hip/detail/cuda/driver_per_thread.h"
#else
#include "hip/detail/cuda/driver_symbols.h"
#endif

#endif
