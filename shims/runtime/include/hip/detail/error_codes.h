/* What the runtime's functions return. */
#pragma once

#include "handles.h"

#define __HIPSPV_HIP_ERRORS(X) \
  X(hipError_t, hipSuccess, 0) \
  X(hipError_t, hipErrorInvalidValue, 1) \
  X(hipError_t, hipErrorOutOfMemory, 2) \
  X(hipError_t, hipErrorMemoryAllocation, 2) \
  X(hipError_t, hipErrorNotInitialized, 3) \
  X(hipError_t, hipErrorInitializationError, 3) \
  X(hipError_t, hipErrorDeinitialized, 4) \
  X(hipError_t, hipErrorInvalidConfiguration, 9) \
  X(hipError_t, hipErrorInvalidPitchValue, 12) \
  X(hipError_t, hipErrorInvalidSymbol, 13) \
  X(hipError_t, hipErrorInvalidDevicePointer, 17) \
  X(hipError_t, hipErrorInvalidTexture, 18) \
  X(hipError_t, hipErrorInvalidChannelDescriptor, 20) \
  X(hipError_t, hipErrorInvalidMemcpyDirection, 21) \
  X(hipError_t, hipErrorInsufficientDriver, 35) \
  X(hipError_t, hipErrorMissingConfiguration, 52) \
  X(hipError_t, hipErrorPriorLaunchFailure, 53) \
  X(hipError_t, hipErrorInvalidDeviceFunction, 98) \
  X(hipError_t, hipErrorNoDevice, 100) \
  X(hipError_t, hipErrorInvalidDevice, 101) \
  X(hipError_t, hipErrorInvalidImage, 200) \
  X(hipError_t, hipErrorInvalidContext, 201) \
  X(hipError_t, hipErrorContextAlreadyCurrent, 202) \
  X(hipError_t, hipErrorMapFailed, 205) \
  X(hipError_t, hipErrorUnmapFailed, 206) \
  X(hipError_t, hipErrorAlreadyMapped, 208) \
  X(hipError_t, hipErrorNoBinaryForGpu, 209) \
  X(hipError_t, hipErrorNotMapped, 211) \
  X(hipError_t, hipErrorECCNotCorrectable, 214) \
  X(hipError_t, hipErrorUnsupportedLimit, 215) \
  X(hipError_t, hipErrorPeerAccessUnsupported, 217) \
  X(hipError_t, hipErrorInvalidKernelFile, 218) \
  X(hipError_t, hipErrorInvalidSource, 300) \
  X(hipError_t, hipErrorFileNotFound, 301) \
  X(hipError_t, hipErrorSharedObjectSymbolNotFound, 302) \
  X(hipError_t, hipErrorSharedObjectInitFailed, 303) \
  X(hipError_t, hipErrorOperatingSystem, 304) \
  X(hipError_t, hipErrorInvalidHandle, 400) \
  X(hipError_t, hipErrorInvalidResourceHandle, 400) \
  X(hipError_t, hipErrorIllegalState, 401) \
  X(hipError_t, hipErrorNotFound, 500) \
  X(hipError_t, hipErrorNotReady, 600) \
  X(hipError_t, hipErrorIllegalAddress, 700) \
  X(hipError_t, hipErrorLaunchOutOfResources, 701) \
  X(hipError_t, hipErrorLaunchTimeOut, 702) \
  X(hipError_t, hipErrorPeerAccessAlreadyEnabled, 704) \
  X(hipError_t, hipErrorPeerAccessNotEnabled, 705) \
  X(hipError_t, hipErrorSetOnActiveProcess, 708) \
  X(hipError_t, hipErrorContextIsDestroyed, 709) \
  X(hipError_t, hipErrorAssert, 710) \
  X(hipError_t, hipErrorHostMemoryAlreadyRegistered, 712) \
  X(hipError_t, hipErrorHostMemoryNotRegistered, 713) \
  X(hipError_t, hipErrorLaunchFailure, 719) \
  X(hipError_t, hipErrorCooperativeLaunchTooLarge, 720) \
  X(hipError_t, hipErrorNotPermitted, 800) \
  X(hipError_t, hipErrorNotSupported, 801) \
  X(hipError_t, hipErrorStreamCaptureUnsupported, 900) \
  X(hipError_t, hipErrorStreamCaptureInvalidated, 901) \
  X(hipError_t, hipErrorStreamCaptureMerge, 902) \
  X(hipError_t, hipErrorStreamCaptureUnmatched, 903) \
  X(hipError_t, hipErrorStreamCaptureUnjoined, 904) \
  X(hipError_t, hipErrorStreamCaptureIsolation, 905) \
  X(hipError_t, hipErrorStreamCaptureImplicit, 906) \
  X(hipError_t, hipErrorCapturedEvent, 907) \
  X(hipError_t, hipErrorStreamCaptureWrongThread, 908) \
  X(hipError_t, hipErrorGraphExecUpdateFailure, 910) \
  X(hipError_t, hipErrorUnknown, 999)

#ifdef __HIPSPV_CUDA
#include "cuda/errors.h"
typedef cudaError_t hipError_t;
__HIPSPV_HIP_ERRORS(__HIPSPV_CONSTANT)
#else
typedef enum hipError_t { __HIPSPV_HIP_ERRORS(__HIPSPV_ENUMERATOR) } hipError_t;
typedef hipError_t __hipspv_status;
#endif
