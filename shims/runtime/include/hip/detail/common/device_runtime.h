/* The functions of the API that device code may call. A launch from the device starts when its parent
   has ended, and after those made before it, so streams and events have nothing left to order.
   CUDA's header of this name is generated from it, without the lines that are marked. */
#pragma once

__device__ __attribute__((nothrow)) int __hipspv_launch_error(int clears) __asm__("hipspv.launch.error");
__device__ __attribute__((nothrow)) void __hipspv_transfer(size_t to, size_t from, size_t size, size_t byte,
                                                           size_t stream) __asm__("hipspv.launch.transfer");

#define hipStreamTailLaunch ((hipStream_t)3)
#define hipStreamFireAndForget ((hipStream_t)4)

__HIPSPV_DEVICE hipError_t hipGetLastError() { return hipError_t(__hipspv_launch_error(1)); }
__HIPSPV_DEVICE hipError_t hipPeekAtLastError() { return hipError_t(__hipspv_launch_error(0)); }

__HIPSPV_DEVICE const char *hipGetErrorString(hipError_t error) {
  return error == hipSuccess                     ? "no error"
         : error == hipErrorInvalidConfiguration ? "invalid configuration argument"
         : error == hipErrorMemoryAllocation     ? "out of memory"
                                                 : "unknown error";
}

__HIPSPV_DEVICE hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned int) {
  *stream = hipStreamFireAndForget;
  return hipSuccess;
}

__HIPSPV_DEVICE hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned int) {
  *event = reinterpret_cast<hipEvent_t>(1);
  return hipSuccess;
}

__HIPSPV_DEVICE hipError_t hipStreamDestroy(hipStream_t) { return hipSuccess; }
__HIPSPV_DEVICE hipError_t hipEventDestroy(hipEvent_t) { return hipSuccess; }
__HIPSPV_DEVICE hipError_t hipEventRecord(hipEvent_t, hipStream_t = 0) { return hipSuccess; }
__HIPSPV_DEVICE hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned int = 0) {
  return hipSuccess;
}

template <class T> __HIPSPV_DEVICE hipError_t hipMalloc(T **pointer, size_t size) {
  *pointer = static_cast<T *>(malloc(size));
  return *pointer || !size ? hipSuccess : hipErrorMemoryAllocation;
}

__HIPSPV_DEVICE hipError_t hipFree(void *pointer) {
  free(pointer);
  return hipSuccess;
}

__HIPSPV_DEVICE hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind,
                                          hipStream_t stream = 0) {
  if (size && !(to && from)) return hipErrorInvalidValue;
  __hipspv_transfer(size_t(to), size_t(from), size, 0, size_t(stream));
  return hipSuccess;
}
__HIPSPV_DEVICE hipError_t hipMemsetAsync(void *to, int byte, size_t size, hipStream_t stream = 0) {
  if (size && !to) return hipErrorInvalidValue;
  __hipspv_transfer(size_t(to), 0, size, size_t(byte), size_t(stream));
  return hipSuccess;
}

/* The handle is the address of the condition. */
__HIPSPV_DEVICE void hipGraphSetConditional(hipGraphConditionalHandle handle, unsigned int value) {
  *reinterpret_cast<unsigned int *>(handle) = value;
}
