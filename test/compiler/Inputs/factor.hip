#include "scale.h"

__device__ int stored_factor = FACTOR;
__device__ int factor() { return stored_factor; }
