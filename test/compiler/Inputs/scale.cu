#include "scale.h"

#ifdef FACTOR
#include "factor.hip"
#endif

__global__ void multiply(int *value) { *value *= factor(); }
void scale(int *value) { multiply<<<1, 1>>>(value); }
