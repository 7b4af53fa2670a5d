/* Dense linear algebra. cublas_v2.h gives these functions their usual names. */
#pragma once
#define CUBLAS_API_H_

#include "cuComplex.h"
#include "cuda_runtime_api.h"
#include "library_types.h"
#include <stdint.h>
#ifdef __cplusplus
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#else
typedef struct __half __half;
#endif

#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 6
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VER_BUILD 0
#define CUBLAS_VERSION 120600

typedef enum {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED = 1,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH = 8,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR = 14,
  CUBLAS_STATUS_NOT_SUPPORTED = 15,
  CUBLAS_STATUS_LICENSE_ERROR = 16,
} cublasStatus_t;

typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C, CUBLAS_OP_HERMITAN = CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL } cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;

/* Every algorithm is the same one. */
typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_ALGO{0..23},
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_ALGO{0..15}_TENSOR_OP,
} cublasGemmAlgo_t;

/* Modes and types that allow less precision get the full one. */
typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_64F_PEDANTIC,
  CUBLAS_COMPUTE_32I,
  CUBLAS_COMPUTE_32I_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

/* HIP only
typedef hipDataType hipblasDatatype_t;
typedef hipComplex hipblasComplex;
typedef hipDoubleComplex hipblasDoubleComplex;
#ifdef HIPBLAS_USE_HIP_HALF
typedef __half hipblasHalf;
#else
typedef uint16_t hipblasHalf;
#endif
typedef int8_t hipblasInt8;
typedef struct hipblasBfloat16 { uint16_t data; } hipblasBfloat16;
#define hipblasStatusToString hipblasGetStatusName
#define HIPBLAS_STATUS_HANDLE_IS_NULLPTR ((hipblasStatus_t)17)
#define HIPBLAS_STATUS_INVALID_ENUM ((hipblasStatus_t)18)
#define HIPBLAS_STATUS_UNKNOWN ((hipblasStatus_t)19)
#define HIPBLAS_R_16B HIP_R_16BF
#define HIPBLAS_R_16F HIP_R_16F
#define HIPBLAS_R_32F HIP_R_32F
#define HIPBLAS_R_64F HIP_R_64F
#define HIPBLAS_R_8I HIP_R_8I
#define HIPBLAS_R_32I HIP_R_32I
#define HIPBLAS_C_32F HIP_C_32F
#define HIPBLAS_C_64F HIP_C_64F
*/
typedef cudaDataType cublasDataType_t;
typedef struct cublasContext *cublasHandle_t;

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle);
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);
cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version);
cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t bytes);
cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t *mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);

cublasStatus_t cublas{Set,Get}Vector(int n, int size, const void *x, int incx, void *y, int incy);
cublasStatus_t cublas{Set,Get}VectorAsync(int n, int size, const void *x, int incx, void *y, int incy, cudaStream_t stream);
cublasStatus_t cublas{Set,Get}Matrix(int rows, int columns, int size, const void *A, int lda, void *B, int ldb);
cublasStatus_t cublas{Set,Get}MatrixAsync(int rows, int columns, int size, const void *A, int lda, void *B, int ldb, cudaStream_t stream);

/* Level 1 */
cublasStatus_t cublas<Is,Id,Ic,Iz>{amax,amin}_v2(cublasHandle_t handle, I n, const T *x, I incx, I *result);
cublasStatus_t cublas<S,D,Sc,Dz>{asum,nrm2}_v2(cublasHandle_t handle, I n, const T *x, I incx, R *result);
cublasStatus_t cublas<S,D>dot_v2(cublasHandle_t handle, I n, const T *x, I incx, const T *y, I incy, T *result);
cublasStatus_t cublas<,,C,Z>{dotu,dotc}_v2(cublasHandle_t handle, I n, const T *x, I incx, const T *y, I incy, T *result);
cublasStatus_t cublas<S,D,C,Z>axpy_v2(cublasHandle_t handle, I n, const T *alpha, const T *x, I incx, T *y, I incy);
cublasStatus_t cublas<S,D,C,Z>copy_v2(cublasHandle_t handle, I n, const T *x, I incx, T *y, I incy);
cublasStatus_t cublas<S,D,C,Z>swap_v2(cublasHandle_t handle, I n, T *x, I incx, T *y, I incy);
cublasStatus_t cublas<S,D,C,Z>scal_v2(cublasHandle_t handle, I n, const T *alpha, T *x, I incx);
cublasStatus_t cublas<,,Cs,Zd>scal_v2(cublasHandle_t handle, I n, const R *alpha, T *x, I incx);
cublasStatus_t cublas<S,D,C,Z>rot_v2(cublasHandle_t handle, I n, T *x, I incx, T *y, I incy, const R *c, const T *s);
cublasStatus_t cublas<,,Cs,Zd>rot_v2(cublasHandle_t handle, I n, T *x, I incx, T *y, I incy, const R *c, const R *s);
cublasStatus_t cublas<S,D>rotm_v2(cublasHandle_t handle, I n, T *x, I incx, T *y, I incy, const T *parameters);
cublasStatus_t cublas<S,D,C,Z>rotg_v2(cublasHandle_t handle, T *a, T *b, R *c, T *s);
cublasStatus_t cublas<S,D>rotmg_v2(cublasHandle_t handle, T *d1, T *d2, T *x1, const T *y1, T *parameters);
cublasStatus_t cublas<>{Dot,Dotc}Ex(cublasHandle_t handle, I n, const void *x, cudaDataType xType, I incx, const void *y, cudaDataType yType, I incy, void *result, cudaDataType resultType, cudaDataType executionType);
cublasStatus_t cublas<>Nrm2Ex(cublasHandle_t handle, I n, const void *x, cudaDataType xType, I incx, void *result, cudaDataType resultType, cudaDataType executionType);
cublasStatus_t cublas<>AxpyEx(cublasHandle_t handle, I n, const void *alpha, cudaDataType alphaType, const void *x, cudaDataType xType, I incx, void *y, cudaDataType yType, I incy, cudaDataType executionType);
cublasStatus_t cublas<>ScalEx(cublasHandle_t handle, I n, const void *alpha, cudaDataType alphaType, void *x, cudaDataType xType, I incx, cudaDataType executionType);

/* Level 2 */
cublasStatus_t cublas<S,D,C,Z>gemv_v2(cublasHandle_t handle, cublasOperation_t trans, I m, I n, const T *alpha, const T *A, I lda, const T *x, I incx, const T *beta, T *y, I incy);
cublasStatus_t cublas<S,D,C,Z>gemvBatched(cublasHandle_t handle, cublasOperation_t trans, I m, I n, const T *alpha, const T *const *A, I lda, const T *const *x, I incx, const T *beta, T *const *y, I incy, I count);
cublasStatus_t cublas<S,D,C,Z>gemvStridedBatched(cublasHandle_t handle, cublasOperation_t trans, I m, I n, const T *alpha, const T *A, I lda, long long strideA, const T *x, I incx, long long stridex, const T *beta, T *y, I incy, long long stridey, I count);
cublasStatus_t cublas<S,D,C,Z>gbmv_v2(cublasHandle_t handle, cublasOperation_t trans, I m, I n, I kl, I ku, const T *alpha, const T *A, I lda, const T *x, I incx, const T *beta, T *y, I incy);
cublasStatus_t cublas<S,D,C,Z>symv_v2(cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, const T *A, I lda, const T *x, I incx, const T *beta, T *y, I incy);
cublasStatus_t cublas<,,C,Z>hemv_v2(cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, const T *A, I lda, const T *x, I incx, const T *beta, T *y, I incy);
cublasStatus_t cublas<Ss,Ds,Ch,Zh>bmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, I n, I k, const T *alpha, const T *A, I lda, const T *x, I incx, const T *beta, T *y, I incy);
cublasStatus_t cublas<Ss,Ds,Ch,Zh>pmv_v2(cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, const T *A, const T *x, I incx, const T *beta, T *y, I incy);
cublasStatus_t cublas<S,D,C,Z>{trmv,trsv}_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, I n, const T *A, I lda, T *x, I incx);
cublasStatus_t cublas<S,D,C,Z>{tbmv,tbsv}_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, I n, I k, const T *A, I lda, T *x, I incx);
cublasStatus_t cublas<S,D,C,Z>{tpmv,tpsv}_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, I n, const T *A, T *x, I incx);
cublasStatus_t cublas<S,D>ger_v2(cublasHandle_t handle, I m, I n, const T *alpha, const T *x, I incx, const T *y, I incy, T *A, I lda);
cublasStatus_t cublas<,,C,Z>{geru,gerc}_v2(cublasHandle_t handle, I m, I n, const T *alpha, const T *x, I incx, const T *y, I incy, T *A, I lda);
cublasStatus_t cublas<S,D,C,Z>syr_v2(cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, const T *x, I incx, T *A, I lda);
cublasStatus_t cublas<,,C,Z>her_v2(cublasHandle_t handle, cublasFillMode_t uplo, I n, const R *alpha, const T *x, I incx, T *A, I lda);
cublasStatus_t cublas<Ss,Ds,Ch,Zh>pr_v2(cublasHandle_t handle, cublasFillMode_t uplo, I n, const R *alpha, const T *x, I incx, T *A);
cublasStatus_t cublas<S,D,C,Z>syr2_v2(cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, const T *x, I incx, const T *y, I incy, T *A, I lda);
cublasStatus_t cublas<,,C,Z>her2_v2(cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, const T *x, I incx, const T *y, I incy, T *A, I lda);
cublasStatus_t cublas<Ss,Ds,Ch,Zh>pr2_v2(cublasHandle_t handle, cublasFillMode_t uplo, I n, const T *alpha, const T *x, I incx, const T *y, I incy, T *A);

/* Level 3 */
cublasStatus_t cublas<S,D,C,Z>gemm_v2(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, I m, I n, I k, const T *alpha, const T *A, I lda, const T *B, I ldb, const T *beta, T *C, I ldc);
cublasStatus_t cublas<,,,,H>gemm(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, I m, I n, I k, const T *alpha, const T *A, I lda, const T *B, I ldb, const T *beta, T *C, I ldc);
cublasStatus_t cublas<,,C,Z>gemm3m(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, I m, I n, I k, const T *alpha, const T *A, I lda, const T *B, I ldb, const T *beta, T *C, I ldc);
cublasStatus_t cublas<S,D,C,Z,H>gemmBatched(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, I m, I n, I k, const T *alpha, const T *const *A, I lda, const T *const *B, I ldb, const T *beta, T *const *C, I ldc, I count);
cublasStatus_t cublas<S,D,C,Z,H>gemmStridedBatched(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, I m, I n, I k, const T *alpha, const T *A, I lda, long long strideA, const T *B, I ldb, long long strideB, const T *beta, T *C, I ldc, long long strideC, I count);
cublasStatus_t cublas<S,D,C,Z>symm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, I m, I n, const T *alpha, const T *A, I lda, const T *B, I ldb, const T *beta, T *C, I ldc);
cublasStatus_t cublas<,,C,Z>hemm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, I m, I n, const T *alpha, const T *A, I lda, const T *B, I ldb, const T *beta, T *C, I ldc);
cublasStatus_t cublas<S,D,C,Z>syrk_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, I n, I k, const T *alpha, const T *A, I lda, const T *beta, T *C, I ldc);
cublasStatus_t cublas<,,C,Z>herk_v2(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, I n, I k, const R *alpha, const T *A, I lda, const R *beta, T *C, I ldc);
cublasStatus_t cublas<S,D,C,Z>{syr2k_v2,syrkx}(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, I n, I k, const T *alpha, const T *A, I lda, const T *B, I ldb, const T *beta, T *C, I ldc);
cublasStatus_t cublas<,,C,Z>{her2k_v2,herkx}(cublasHandle_t handle, cublasFillMode_t uplo, cublasOperation_t trans, I n, I k, const T *alpha, const T *A, I lda, const T *B, I ldb, const R *beta, T *C, I ldc);
cublasStatus_t cublas<S,D,C,Z>trmm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, I m, I n, const T *alpha, const T *A, I lda, const T *B, I ldb, T *C, I ldc);
cublasStatus_t cublas<S,D,C,Z>trsm_v2(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, I m, I n, const T *alpha, const T *A, I lda, T *B, I ldb);
cublasStatus_t cublas<S,D,C,Z>trsmBatched(cublasHandle_t handle, cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t trans, cublasDiagType_t diag, I m, I n, const T *alpha, const T *const *A, I lda, T *const *B, I ldb, I count);
cublasStatus_t cublas<S,D,C,Z>geam(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, I m, I n, const T *alpha, const T *A, I lda, const T *beta, const T *B, I ldb, T *C, I ldc);
cublasStatus_t cublas<S,D,C,Z>dgmm(cublasHandle_t handle, cublasSideMode_t side, I m, I n, const T *A, I lda, const T *x, I incx, T *C, I ldc);
cublasStatus_t cublas<S,,C>gemmEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, I m, I n, I k, const T *alpha, const void *A, cudaDataType aType, I lda, const void *B, cudaDataType bType, I ldb, const T *beta, void *C, cudaDataType cType, I ldc);
cublasStatus_t cublas<>GemmEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, I m, I n, I k, const void *alpha, const void *A, cudaDataType aType, I lda, const void *B, cudaDataType bType, I ldb, const void *beta, void *C, cudaDataType cType, I ldc, cublasComputeType_t computeType, cublasGemmAlgo_t algorithm);
cublasStatus_t cublas<>GemmBatchedEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, I m, I n, I k, const void *alpha, const void *const *A, cudaDataType aType, I lda, const void *const *B, cudaDataType bType, I ldb, const void *beta, void *const *C, cudaDataType cType, I ldc, I count, cublasComputeType_t computeType, cublasGemmAlgo_t algorithm);
cublasStatus_t cublas<>GemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, I m, I n, I k, const void *alpha, const void *A, cudaDataType aType, I lda, long long strideA, const void *B, cudaDataType bType, I ldb, long long strideB, const void *beta, void *C, cudaDataType cType, I ldc, long long strideC, I count, cublasComputeType_t computeType, cublasGemmAlgo_t algorithm);

/* Factors */
cublasStatus_t cublas<S,D,C,Z>getrfBatched(cublasHandle_t handle, int n, T *const *A, int lda, int *pivots, int *info, int count);
cublasStatus_t cublas<S,D,C,Z>getrsBatched(cublasHandle_t handle, cublasOperation_t trans, int n, int nrhs, const T *const *A, int lda, const int *pivots, T *const *B, int ldb, int *info, int count);
cublasStatus_t cublas<S,D,C,Z>getriBatched(cublasHandle_t handle, int n, const T *const *A, int lda, const int *pivots, T *const *C, int ldc, int *info, int count);
cublasStatus_t cublas<S,D,C,Z>geqrfBatched(cublasHandle_t handle, int m, int n, T *const *A, int lda, T *const *tau, int *info, int count);
cublasStatus_t cublas<S,D,C,Z>gelsBatched(cublasHandle_t handle, cublasOperation_t trans, int m, int n, int nrhs, T *const *A, int lda, T *const *C, int ldc, int *info, int *deviceInfo, int count);

#ifdef __cplusplus
}

/* Older programs name the type of the computation as they name that of an element. */
static inline cublasComputeType_t __cublasComputeType(cudaDataType type) {
  return type == CUDA_R_16F                         ? CUBLAS_COMPUTE_16F
         : type == CUDA_R_32F || type == CUDA_C_32F ? CUBLAS_COMPUTE_32F
         : type == CUDA_R_64F || type == CUDA_C_64F ? CUBLAS_COMPUTE_64F
         : type == CUDA_R_32I                       ? CUBLAS_COMPUTE_32I
                                                    : cublasComputeType_t();
}
static inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k, const void *alpha, const void *A, cudaDataType aType, int lda, const void *B, cudaDataType bType, int ldb, const void *beta, void *C, cudaDataType cType, int ldc, cudaDataType computeType, cublasGemmAlgo_t algorithm) {
  return cublasGemmEx(handle, transa, transb, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType, ldc, __cublasComputeType(computeType), algorithm);
}
static inline cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k, const void *alpha, const void *const *A, cudaDataType aType, int lda, const void *const *B, cudaDataType bType, int ldb, const void *beta, void *const *C, cudaDataType cType, int ldc, int count, cudaDataType computeType, cublasGemmAlgo_t algorithm) {
  return cublasGemmBatchedEx(handle, transa, transb, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType, ldc, count, __cublasComputeType(computeType), algorithm);
}
static inline cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k, const void *alpha, const void *A, cudaDataType aType, int lda, long long strideA, const void *B, cudaDataType bType, int ldb, long long strideB, const void *beta, void *C, cudaDataType cType, int ldc, long long strideC, int count, cudaDataType computeType, cublasGemmAlgo_t algorithm) {
  return cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, alpha, A, aType, lda, strideA, B, bType, ldb, strideB, beta, C, cType, ldc, strideC, count, __cublasComputeType(computeType), algorithm);
}
#endif
