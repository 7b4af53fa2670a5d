/* Programs that are already built count on these. */
#include <hip/hip_runtime_api.h>

#define LAYOUT(type, size, field, offset) \
  typedef char type##_##field[sizeof(type) == size && offsetof(type, field) == offset ? 1 : -1]

LAYOUT(hipDeviceProp_t, 1736, warpSize, 716);
LAYOUT(hipDeviceProp_t, 1736, maxTexture3D, 928);
LAYOUT(hipFuncAttributes, 120, sharedSizeBytes, 48);
LAYOUT(hipPointerAttribute_t, 64, allocationFlags, 28);
LAYOUT(hipMemPoolProps, 88, maxSize, 24);
LAYOUT(hipMemcpy3DParms, 160, kind, 152);
LAYOUT(hip_Memcpy2D, 128, dstPitch, 104);
LAYOUT(HIP_MEMCPY3D, 184, dstHeight, 152);
LAYOUT(hipResourceDesc, 64, res, 8);
LAYOUT(hipTextureDesc, 64, normalizedCoords, 40);
LAYOUT(hipChannelFormatDesc, 20, f, 16);
LAYOUT(dim3, 12, z, 8);
