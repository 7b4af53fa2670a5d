/* The C++ forms of the host API, which take typed pointers, variables and kernels. */
#ifndef HIPSPV_DETAIL_API_OVERLOADS_H
#define HIPSPV_DETAIL_API_OVERLOADS_H

/* This block lets the header be included inside a user's extern "C". */
extern "C++" {

template <class T> inline hipError_t hipMalloc(T **pointer, size_t size) {
  return hipMalloc((void **)pointer, size);
}
template <class T>
inline hipError_t hipMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
  return hipMallocPitch((void **)pointer, pitch, width, height);
}
template <class T>
inline hipError_t hipMallocManaged(T **pointer, size_t size,
                                   unsigned int flags = hipMemAttachGlobal) {
  return hipMallocManaged((void **)pointer, size, flags);
}
template <class T>
inline hipError_t hipHostMalloc(T **pointer, size_t size,
                                unsigned int flags = hipHostMallocDefault) {
  return hipHostMalloc((void **)pointer, size, flags);
}
template <class T>
inline hipError_t hipHostAlloc(T **pointer, size_t size, unsigned int flags = hipHostAllocDefault) {
  return hipHostAlloc((void **)pointer, size, flags);
}
template <class T>
inline hipError_t hipMallocHost(T **pointer, size_t size,
                                unsigned int flags = hipHostMallocDefault) {
  return hipHostMalloc((void **)pointer, size, flags);
}
template <class T>
inline hipError_t hipHostGetDevicePointer(T **device, void *host, unsigned int flags) {
  return hipHostGetDevicePointer((void **)device, host, flags);
}
template <class T>
inline hipError_t hipMallocAsync(T **pointer, size_t size, hipStream_t stream) {
  return hipMallocAsync((void **)pointer, size, stream);
}
template <class T>
inline hipError_t hipMallocAsync(T **pointer, size_t size, hipMemPool_t pool, hipStream_t stream) {
  return hipMallocFromPoolAsync((void **)pointer, size, pool, stream);
}
template <class T>
inline hipError_t hipMallocFromPoolAsync(T **pointer, size_t size, hipMemPool_t pool,
                                         hipStream_t stream) {
  return hipMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

template <class T> inline hipError_t hipGetSymbolAddress(void **pointer, const T &symbol) {
  return hipGetSymbolAddress(pointer, (const void *)__builtin_addressof(symbol));
}
template <class T> inline hipError_t hipGetSymbolSize(size_t *size, const T &symbol) {
  return hipGetSymbolSize(size, (const void *)__builtin_addressof(symbol));
}
template <class T>
inline hipError_t hipMemcpyToSymbol(const T &symbol, const void *from, size_t size,
                                    size_t offset = 0, hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol((const void *)__builtin_addressof(symbol), from, size, offset, kind);
}
template <class T>
inline hipError_t hipMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size,
                                         size_t offset = 0,
                                         hipMemcpyKind kind = hipMemcpyHostToDevice,
                                         hipStream_t stream = 0) {
  return hipMemcpyToSymbolAsync((const void *)__builtin_addressof(symbol), from, size, offset, kind,
                                stream);
}
template <class T>
inline hipError_t hipMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
                                      hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol(to, (const void *)__builtin_addressof(symbol), size, offset, kind);
}
template <class T>
inline hipError_t hipMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size,
                                           size_t offset = 0,
                                           hipMemcpyKind kind = hipMemcpyDeviceToHost,
                                           hipStream_t stream = 0) {
  return hipMemcpyFromSymbolAsync(to, (const void *)__builtin_addressof(symbol), size, offset, kind,
                                  stream);
}

template <class T>
inline hipError_t hipLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                  size_t sharedBytes = 0, hipStream_t stream = 0) {
  return hipLaunchKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}
template <class T>
inline hipError_t hipFuncSetAttribute(T *kernel, hipFuncAttribute attribute, int value) {
  return hipFuncSetAttribute((const void *)kernel, attribute, value);
}
template <class T> inline hipError_t hipFuncSetCacheConfig(T *kernel, hipFuncCache_t preference) {
  return hipFuncSetCacheConfig((const void *)kernel, preference);
}
template <class T>
inline hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, T *kernel) {
  return hipFuncGetAttributes(attributes, (const void *)kernel);
}
template <class T>
inline hipError_t hipFuncSetSharedMemConfig(T *kernel, hipSharedMemConfig bankSize) {
  return hipFuncSetSharedMemConfig((const void *)kernel, bankSize);
}
template <class T>
inline hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T *kernel, int threads,
                                                               size_t sharedBytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads,
                                                      sharedBytes);
}
template <class T>
inline hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, T *kernel,
                                                                        int threads,
                                                                        size_t sharedBytes,
                                                                        unsigned int flags) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                               threads, sharedBytes, flags);
}
template <class T>
inline hipError_t hipOccupancyMaxPotentialBlockSize(int *grid, int *block, T *kernel,
                                                    size_t sharedBytes = 0, int maxThreads = 0) {
  return hipOccupancyMaxPotentialBlockSize(grid, block, (const void *)kernel, sharedBytes,
                                           maxThreads);
}

/* CUDA 12's form. */
inline hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph,
                                      unsigned long long flags = 0) {
  return hipGraphInstantiateWithFlags(executable, graph, flags);
}
inline hipError_t hipEventCreate(hipEvent_t *event, unsigned int flags) {
  return hipEventCreateWithFlags(event, flags);
}

} /* extern "C++" */

#endif
