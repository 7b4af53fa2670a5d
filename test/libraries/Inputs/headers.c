/* A program's macros must not reach the declarations. */
#define n 1
#define alpha 2
#define A 3

#ifdef FOR_HIP
#include <hipblaslt/hipblaslt.h>
#include <hipfft/hipfftXt.h>
#include <hiprand/hiprand.h>
#include <hipsparse/hipsparse.h>
#include <rccl/rccl.h>
#else
#include <cublasLt.h>
#include <cublasXt.h>
#include <cufftXt.h>
#include <curand.h>
#include <cusparse.h>
#include <nccl.h>
#ifdef __cplusplus
#include <curand_kernel.h>
#endif
#endif

int main(void) { return n + alpha + A; }
