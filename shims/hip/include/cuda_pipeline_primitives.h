/* Part of cuda_pipeline.h, which programs include by name. */
#include "cuda_pipeline.h"
