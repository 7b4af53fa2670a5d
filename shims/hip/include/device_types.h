/* One of the parts of cuda_runtime.h that programs include by name. */
#include "cuda_runtime.h"
