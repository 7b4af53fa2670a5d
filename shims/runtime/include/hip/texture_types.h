/* The part of <hip/hip_runtime_api.h> for textures, which programs include by name. */
#include <hip/hip_runtime_api.h>
