/* The C++ forms of the functions, which take typed pointers, variables and kernels.
   CUDA's header of this name is generated from it, without the lines that are marked. */
#pragma once

/* This block lets the header be included inside a user's extern "C". */
extern "C++" {
#if __cplusplus >= 201103L
#include <hip/detail/texel.h>
#endif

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
inline hipError_t hipHostAlloc(T **pointer, size_t size, unsigned int flags = hipHostAllocDefault) {
  return hipHostAlloc((void **)pointer, size, flags);
}
template <class T>
inline hipError_t hipMallocHost(T **pointer, size_t size,
                                unsigned int flags = hipHostAllocDefault) {
  return hipHostAlloc((void **)pointer, size, flags);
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

inline hipError_t hipEventCreate(hipEvent_t *event, unsigned int flags) {
  return hipEventCreateWithFlags(event, flags);
}

template <class T>
inline hipError_t hipStreamAttachMemAsync(hipStream_t stream, T *pointer, size_t size = 0,
                                          unsigned int flags = hipMemAttachSingle) {
  return hipStreamAttachMemAsync(stream, (void *)pointer, size, flags);
}

template <class T>
inline hipError_t hipLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                             size_t sharedBytes = 0, hipStream_t stream = 0) {
  return hipLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, sharedBytes,
                                    stream);
}

/* The largest block that fits, when the shared memory depends on its size. */
template <class T, class Function>
inline hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMem(int *grid, int *block, T *kernel,
                                                                Function sharedBytesFor,
                                                                int maxThreads = 0) {
  hipError_t status = hipOccupancyMaxPotentialBlockSize(grid, block, kernel, 0, maxThreads);
  for (int threads = *block; status == hipSuccess && threads > 0; threads = (threads - 1) & -32) {
    status = hipOccupancyMaxPotentialBlockSize(grid, block, kernel, sharedBytesFor(threads), threads);
    if (*block) break;
  }
  return status;
}

#if __cplusplus >= 201103L
template <class... Parameters, class... Arguments>
inline hipError_t hipLaunchKernelEx(const hipLaunchConfig_t *configuration,
                                    void (*kernel)(Parameters...), Arguments &&...arguments) {
  return [&](Parameters... converted) {
    void *pointers[] = {(void *)__builtin_addressof(converted)..., nullptr};
    return hipLaunchKernelExC(configuration, (const void *)kernel, pointers);
  }(static_cast<Arguments &&>(arguments)...);
}

// As in CUDA, a type that no texture can hold gives a format of no channels.
template <class T> inline hipChannelFormatDesc hipCreateChannelDesc() {
  typedef typename __hipspv::texel_traits<T>::element element;
  const hipChannelFormatKind kind = hipChannelFormatKind(__hipspv::channel_traits<element>::kind);
  const int size = __hipspv::texel_traits<T>::size;
  if (kind == hipChannelFormatKindNone || size == 3) return {0, 0, 0, 0, hipChannelFormatKindNone};
  const int bits = 8 * sizeof(element);
  return {bits, size > 1 ? bits : 0, size > 2 ? bits : 0, size > 3 ? bits : 0, kind};
}

inline hipChannelFormatDesc hipCreateChannelDescHalf() {
  return {16, 0, 0, 0, hipChannelFormatKindFloat};
}

inline hipChannelFormatDesc hipCreateChannelDescHalf1() {
  return {16, 0, 0, 0, hipChannelFormatKindFloat};
}

inline hipChannelFormatDesc hipCreateChannelDescHalf2() {
  return {16, 16, 0, 0, hipChannelFormatKindFloat};
}

inline hipChannelFormatDesc hipCreateChannelDescHalf4() {
  return {16, 16, 16, 16, hipChannelFormatKindFloat};
}
#endif

} /* extern "C++" */
