/* The part of <hip/hip_runtime_api.h> for surfaces, which programs include by name. */
#include <hip/hip_runtime_api.h>
