/* What CUDA's runtime functions return. */
#pragma once

#include "first.h"

#define __HIPSPV_CUDA_ERRORS(X) \
  X(cudaError_t, cudaSuccess, 0) \
  X(cudaError_t, cudaErrorInvalidValue, 1) \
  X(cudaError_t, cudaErrorMemoryAllocation, 2) \
  X(cudaError_t, cudaErrorInitializationError, 3) \
  X(cudaError_t, cudaErrorCudartUnloading, 4) \
  X(cudaError_t, cudaErrorProfilerDisabled, 5) \
  X(cudaError_t, cudaErrorProfilerNotInitialized, 6) \
  X(cudaError_t, cudaErrorProfilerAlreadyStarted, 7) \
  X(cudaError_t, cudaErrorProfilerAlreadyStopped, 8) \
  X(cudaError_t, cudaErrorInvalidConfiguration, 9) \
  X(cudaError_t, cudaErrorInvalidPitchValue, 12) \
  X(cudaError_t, cudaErrorInvalidSymbol, 13) \
  X(cudaError_t, cudaErrorInvalidHostPointer, 16) \
  X(cudaError_t, cudaErrorInvalidDevicePointer, 17) \
  X(cudaError_t, cudaErrorInvalidTexture, 18) \
  X(cudaError_t, cudaErrorInvalidTextureBinding, 19) \
  X(cudaError_t, cudaErrorInvalidChannelDescriptor, 20) \
  X(cudaError_t, cudaErrorInvalidMemcpyDirection, 21) \
  X(cudaError_t, cudaErrorAddressOfConstant, 22) \
  X(cudaError_t, cudaErrorTextureFetchFailed, 23) \
  X(cudaError_t, cudaErrorTextureNotBound, 24) \
  X(cudaError_t, cudaErrorSynchronizationError, 25) \
  X(cudaError_t, cudaErrorInvalidFilterSetting, 26) \
  X(cudaError_t, cudaErrorInvalidNormSetting, 27) \
  X(cudaError_t, cudaErrorMixedDeviceExecution, 28) \
  X(cudaError_t, cudaErrorNotYetImplemented, 31) \
  X(cudaError_t, cudaErrorMemoryValueTooLarge, 32) \
  X(cudaError_t, cudaErrorStubLibrary, 34) \
  X(cudaError_t, cudaErrorInsufficientDriver, 35) \
  X(cudaError_t, cudaErrorCallRequiresNewerDriver, 36) \
  X(cudaError_t, cudaErrorInvalidSurface, 37) \
  X(cudaError_t, cudaErrorDuplicateVariableName, 43) \
  X(cudaError_t, cudaErrorDuplicateTextureName, 44) \
  X(cudaError_t, cudaErrorDuplicateSurfaceName, 45) \
  X(cudaError_t, cudaErrorDevicesUnavailable, 46) \
  X(cudaError_t, cudaErrorIncompatibleDriverContext, 49) \
  X(cudaError_t, cudaErrorMissingConfiguration, 52) \
  X(cudaError_t, cudaErrorPriorLaunchFailure, 53) \
  X(cudaError_t, cudaErrorLaunchMaxDepthExceeded, 65) \
  X(cudaError_t, cudaErrorLaunchFileScopedTex, 66) \
  X(cudaError_t, cudaErrorLaunchFileScopedSurf, 67) \
  X(cudaError_t, cudaErrorSyncDepthExceeded, 68) \
  X(cudaError_t, cudaErrorLaunchPendingCountExceeded, 69) \
  X(cudaError_t, cudaErrorInvalidDeviceFunction, 98) \
  X(cudaError_t, cudaErrorNoDevice, 100) \
  X(cudaError_t, cudaErrorInvalidDevice, 101) \
  X(cudaError_t, cudaErrorDeviceNotLicensed, 102) \
  X(cudaError_t, cudaErrorSoftwareValidityNotEstablished, 103) \
  X(cudaError_t, cudaErrorStartupFailure, 127) \
  X(cudaError_t, cudaErrorInvalidKernelImage, 200) \
  X(cudaError_t, cudaErrorDeviceUninitialized, 201) \
  X(cudaError_t, cudaErrorMapBufferObjectFailed, 205) \
  X(cudaError_t, cudaErrorUnmapBufferObjectFailed, 206) \
  X(cudaError_t, cudaErrorArrayIsMapped, 207) \
  X(cudaError_t, cudaErrorAlreadyMapped, 208) \
  X(cudaError_t, cudaErrorNoKernelImageForDevice, 209) \
  X(cudaError_t, cudaErrorAlreadyAcquired, 210) \
  X(cudaError_t, cudaErrorNotMapped, 211) \
  X(cudaError_t, cudaErrorNotMappedAsArray, 212) \
  X(cudaError_t, cudaErrorNotMappedAsPointer, 213) \
  X(cudaError_t, cudaErrorECCUncorrectable, 214) \
  X(cudaError_t, cudaErrorUnsupportedLimit, 215) \
  X(cudaError_t, cudaErrorDeviceAlreadyInUse, 216) \
  X(cudaError_t, cudaErrorPeerAccessUnsupported, 217) \
  X(cudaError_t, cudaErrorInvalidPtx, 218) \
  X(cudaError_t, cudaErrorInvalidGraphicsContext, 219) \
  X(cudaError_t, cudaErrorNvlinkUncorrectable, 220) \
  X(cudaError_t, cudaErrorJitCompilerNotFound, 221) \
  X(cudaError_t, cudaErrorUnsupportedPtxVersion, 222) \
  X(cudaError_t, cudaErrorJitCompilationDisabled, 223) \
  X(cudaError_t, cudaErrorUnsupportedExecAffinity, 224) \
  X(cudaError_t, cudaErrorUnsupportedDevSideSync, 225) \
  X(cudaError_t, cudaErrorContained, 226) \
  X(cudaError_t, cudaErrorInvalidSource, 300) \
  X(cudaError_t, cudaErrorFileNotFound, 301) \
  X(cudaError_t, cudaErrorSharedObjectSymbolNotFound, 302) \
  X(cudaError_t, cudaErrorSharedObjectInitFailed, 303) \
  X(cudaError_t, cudaErrorOperatingSystem, 304) \
  X(cudaError_t, cudaErrorInvalidResourceHandle, 400) \
  X(cudaError_t, cudaErrorIllegalState, 401) \
  X(cudaError_t, cudaErrorLossyQuery, 402) \
  X(cudaError_t, cudaErrorSymbolNotFound, 500) \
  X(cudaError_t, cudaErrorNotReady, 600) \
  X(cudaError_t, cudaErrorIllegalAddress, 700) \
  X(cudaError_t, cudaErrorLaunchOutOfResources, 701) \
  X(cudaError_t, cudaErrorLaunchTimeout, 702) \
  X(cudaError_t, cudaErrorLaunchIncompatibleTexturing, 703) \
  X(cudaError_t, cudaErrorPeerAccessAlreadyEnabled, 704) \
  X(cudaError_t, cudaErrorPeerAccessNotEnabled, 705) \
  X(cudaError_t, cudaErrorSetOnActiveProcess, 708) \
  X(cudaError_t, cudaErrorContextIsDestroyed, 709) \
  X(cudaError_t, cudaErrorAssert, 710) \
  X(cudaError_t, cudaErrorTooManyPeers, 711) \
  X(cudaError_t, cudaErrorHostMemoryAlreadyRegistered, 712) \
  X(cudaError_t, cudaErrorHostMemoryNotRegistered, 713) \
  X(cudaError_t, cudaErrorHardwareStackError, 714) \
  X(cudaError_t, cudaErrorIllegalInstruction, 715) \
  X(cudaError_t, cudaErrorMisalignedAddress, 716) \
  X(cudaError_t, cudaErrorInvalidAddressSpace, 717) \
  X(cudaError_t, cudaErrorInvalidPc, 718) \
  X(cudaError_t, cudaErrorLaunchFailure, 719) \
  X(cudaError_t, cudaErrorCooperativeLaunchTooLarge, 720) \
  X(cudaError_t, cudaErrorTensorMemoryLeak, 721) \
  X(cudaError_t, cudaErrorNotPermitted, 800) \
  X(cudaError_t, cudaErrorNotSupported, 801) \
  X(cudaError_t, cudaErrorSystemNotReady, 802) \
  X(cudaError_t, cudaErrorSystemDriverMismatch, 803) \
  X(cudaError_t, cudaErrorCompatNotSupportedOnDevice, 804) \
  X(cudaError_t, cudaErrorMpsConnectionFailed, 805) \
  X(cudaError_t, cudaErrorMpsRpcFailure, 806) \
  X(cudaError_t, cudaErrorMpsServerNotReady, 807) \
  X(cudaError_t, cudaErrorMpsMaxClientsReached, 808) \
  X(cudaError_t, cudaErrorMpsMaxConnectionsReached, 809) \
  X(cudaError_t, cudaErrorMpsClientTerminated, 810) \
  X(cudaError_t, cudaErrorCdpNotSupported, 811) \
  X(cudaError_t, cudaErrorCdpVersionMismatch, 812) \
  X(cudaError_t, cudaErrorStreamCaptureUnsupported, 900) \
  X(cudaError_t, cudaErrorStreamCaptureInvalidated, 901) \
  X(cudaError_t, cudaErrorStreamCaptureMerge, 902) \
  X(cudaError_t, cudaErrorStreamCaptureUnmatched, 903) \
  X(cudaError_t, cudaErrorStreamCaptureUnjoined, 904) \
  X(cudaError_t, cudaErrorStreamCaptureIsolation, 905) \
  X(cudaError_t, cudaErrorStreamCaptureImplicit, 906) \
  X(cudaError_t, cudaErrorCapturedEvent, 907) \
  X(cudaError_t, cudaErrorStreamCaptureWrongThread, 908) \
  X(cudaError_t, cudaErrorTimeout, 909) \
  X(cudaError_t, cudaErrorGraphExecUpdateFailure, 910) \
  X(cudaError_t, cudaErrorExternalDevice, 911) \
  X(cudaError_t, cudaErrorInvalidClusterSize, 912) \
  X(cudaError_t, cudaErrorFunctionNotLoaded, 913) \
  X(cudaError_t, cudaErrorInvalidResourceType, 914) \
  X(cudaError_t, cudaErrorInvalidResourceConfiguration, 915) \
  X(cudaError_t, cudaErrorUnknown, 999)

#ifdef __HIPSPV_CUDA
enum cudaError { __HIPSPV_CUDA_ERRORS(__HIPSPV_ENUMERATOR) };
typedef enum cudaError cudaError_t;
typedef cudaError_t __hipspv_status;
#else
#include <hip/detail/error_codes.h>
typedef hipError_t cudaError_t;
#define cudaError hipError_t
__HIPSPV_CUDA_ERRORS(__HIPSPV_CONSTANT)
#endif
