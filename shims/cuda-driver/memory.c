// The functions for memory and textures whose arguments differ from HIP's.

#include "calls.h"
#include <cuda.h>
#include <hip/hip_runtime_api.h>
#include <string.h>

ADAPTED(cuMemAlloc, CUdeviceptr *address, size_t size) {
  return size ? (CUresult)hipMalloc((void **)address, size) : CUDA_ERROR_INVALID_VALUE;
}

ADAPTED(cuPointerGetAttribute, void *value, CUpointer_attribute attribute, CUdeviceptr address) {
  hipError_t status = hipPointerGetAttribute(value, (hipPointer_attribute)attribute, (void *)address);
  bool is_type = status == hipSuccess && attribute == CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  if (is_type && *(unsigned *)value == hipMemoryTypeManaged) *(unsigned *)value = CU_MEMORYTYPE_DEVICE;
  return (CUresult)status;
}

ADAPTED(cuMemcpy, CUdeviceptr to, CUdeviceptr from, size_t size) {
  return (CUresult)hipMemcpy((void *)to, (void *)from, size, hipMemcpyDefault);
}

ADAPTED(cuMemcpyAsync, CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return (CUresult)hipMemcpyAsync((void *)to, (void *)from, size, hipMemcpyDefault, stream);
}

static hipMemoryType type_of(CUmemorytype type) {
  return type == CU_MEMORYTYPE_ARRAY     ? hipMemoryTypeArray
         : type == CU_MEMORYTYPE_UNIFIED ? hipMemoryTypeUnified
                                         : (hipMemoryType)type;
}

#define END(end)                                                                                   \
  .end##XInBytes = copy->end##XInBytes, .end##Y = copy->end##Y,                                    \
  .end##MemoryType = type_of(copy->end##MemoryType), .end##Host = copy->end##Host,                 \
  .end##Device = (void *)copy->end##Device, .end##Array = (hipArray_t)copy->end##Array,            \
  .end##Pitch = copy->end##Pitch
#define AREA END(src), END(dst), .WidthInBytes = copy->WidthInBytes, .Height = copy->Height
#define SLICE(end) .end##Z = copy->end##Z, .end##LOD = copy->end##LOD, .end##Height = copy->end##Height
#define FLAT copy ? &(HIP_MEMCPY3D){AREA, .Depth = 1} : NULL
#define DEEP copy ? &(HIP_MEMCPY3D){AREA, SLICE(src), SLICE(dst), .Depth = copy->Depth} : NULL

ADAPTED(cuMemcpy2D, const CUDA_MEMCPY2D *copy) { return (CUresult)hipDrvMemcpy3D(FLAT); }
ADAPTED(cuMemcpy2DUnaligned, const CUDA_MEMCPY2D *copy) { return (CUresult)hipDrvMemcpy3D(FLAT); }
ADAPTED(cuMemcpy3D, const CUDA_MEMCPY3D *copy) { return (CUresult)hipDrvMemcpy3D(DEEP); }

ADAPTED(cuMemcpy2DAsync, const CUDA_MEMCPY2D *copy, CUstream stream) {
  return (CUresult)hipDrvMemcpy3DAsync(FLAT, stream);
}

ADAPTED(cuMemcpy3DAsync, const CUDA_MEMCPY3D *copy, CUstream stream) {
  return (CUresult)hipDrvMemcpy3DAsync(DEEP, stream);
}

static hipChannelFormatDesc format_of(CUarray_format format, unsigned channels) {
  bool is_float = format >= CU_AD_FORMAT_HALF, is_signed = format >= CU_AD_FORMAT_SIGNED_INT8;
  int bits = is_float ? (int)format : 8 << ((format - (is_signed ? 8 : 1)) & 3);
  return (hipChannelFormatDesc){channels > 0 ? bits : 0, channels > 1 ? bits : 0,
                                channels > 2 ? bits : 0, channels > 3 ? bits : 0,
                                is_float    ? hipChannelFormatKindFloat
                                : is_signed ? hipChannelFormatKindSigned
                                            : hipChannelFormatKindUnsigned};
}

static hipResourceDesc resource_of(const CUDA_RESOURCE_DESC *given) {
  hipResourceDesc made = {.resType = (hipResourceType)given->resType};
  if (given->resType < CU_RESOURCE_TYPE_LINEAR) {
    made.res.array.array = (hipArray_t)given->res.array.hArray;
    return made;
  }
  // Linear memory has the same first three members, with its size for the width.
  made.res.pitch2D.devPtr = (void *)given->res.pitch2D.devPtr;
  made.res.pitch2D.desc = format_of(given->res.pitch2D.format, given->res.pitch2D.numChannels);
  made.res.pitch2D.width = given->res.pitch2D.width;
  made.res.pitch2D.height = given->res.pitch2D.height;
  made.res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
  return made;
}

ADAPTED(cuTexObjectCreate, CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
        const CUDA_TEXTURE_DESC *sampling, const CUDA_RESOURCE_VIEW_DESC *view) {
  if (!resource || !sampling) return CUDA_ERROR_INVALID_VALUE;
  if (sampling->flags & ~(CU_TRSF_READ_AS_INTEGER | CU_TRSF_NORMALIZED_COORDINATES))
    return CUDA_ERROR_NOT_SUPPORTED;
  hipResourceDesc texels = resource_of(resource);
  hipTextureDesc modes = {
      .filterMode = (hipTextureFilterMode)sampling->filterMode,
      .readMode = sampling->flags & CU_TRSF_READ_AS_INTEGER ? hipReadModeElementType
                                                            : hipReadModeNormalizedFloat,
      .normalizedCoords = sampling->flags & CU_TRSF_NORMALIZED_COORDINATES,
      .maxAnisotropy = sampling->maxAnisotropy,
      .mipmapFilterMode = (hipTextureFilterMode)sampling->mipmapFilterMode,
      .mipmapLevelBias = sampling->mipmapLevelBias,
      .minMipmapLevelClamp = sampling->minMipmapLevelClamp,
      .maxMipmapLevelClamp = sampling->maxMipmapLevelClamp,
  };
  memcpy(modes.addressMode, sampling->addressMode, sizeof modes.addressMode);
  memcpy(modes.borderColor, sampling->borderColor, sizeof modes.borderColor);
  return (CUresult)hipCreateTextureObject(texture, &texels, &modes, (const void *)view);
}
