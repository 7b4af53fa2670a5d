/* Sparse matrices. Every algorithm's name gives the same one, and every buffer's size is a token. */
#pragma once
#define CUSPARSE_H_
#define CUSPARSEAPI

#include "cuComplex.h"
#include "cuda_runtime_api.h"
#include "library_types.h"
#include <stdint.h>
#ifdef __cplusplus
#include "cuda_fp16.h"
#endif

#define CUSPARSE_VER_MAJOR 12
#define CUSPARSE_VER_MINOR 5
#define CUSPARSE_VER_PATCH 2
#define CUSPARSE_VERSION 12502

typedef enum {
  CUSPARSE_STATUS_{SUCCESS,NOT_INITIALIZED,ALLOC_FAILED,INVALID_VALUE,ARCH_MISMATCH,MAPPING_ERROR},
  CUSPARSE_STATUS_{EXECUTION_FAILED,INTERNAL_ERROR,MATRIX_TYPE_NOT_SUPPORTED,ZERO_PIVOT},
  CUSPARSE_STATUS_{NOT_SUPPORTED,INSUFFICIENT_RESOURCES},
} cusparseStatus_t;

typedef enum { CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE } cusparsePointerMode_t;
typedef enum { CUSPARSE_ACTION_SYMBOLIC, CUSPARSE_ACTION_NUMERIC } cusparseAction_t;
typedef enum { CUSPARSE_MATRIX_TYPE_GENERAL, CUSPARSE_MATRIX_TYPE_SYMMETRIC, CUSPARSE_MATRIX_TYPE_HERMITIAN, CUSPARSE_MATRIX_TYPE_TRIANGULAR } cusparseMatrixType_t;
typedef enum { CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER } cusparseFillMode_t;
typedef enum { CUSPARSE_DIAG_TYPE_NON_UNIT, CUSPARSE_DIAG_TYPE_UNIT } cusparseDiagType_t;
typedef enum { CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE } cusparseIndexBase_t;
typedef enum { CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE } cusparseOperation_t;
typedef enum { CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN } cusparseDirection_t;
typedef enum { CUSPARSE_SOLVE_POLICY_NO_LEVEL, CUSPARSE_SOLVE_POLICY_USE_LEVEL } cusparseSolvePolicy_t;
typedef enum { CUSPARSE_FORMAT_CSR = 1, CUSPARSE_FORMAT_CSC, CUSPARSE_FORMAT_COO } cusparseFormat_t;
typedef enum { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW } cusparseOrder_t;
typedef enum { CUSPARSE_INDEX_32I = 2, CUSPARSE_INDEX_64I } cusparseIndexType_t;
typedef enum { CUSPARSE_SPMAT_FILL_MODE, CUSPARSE_SPMAT_DIAG_TYPE } cusparseSpMatAttribute_t;

typedef enum { CUSPARSE_CSR2CSC_ALG_DEFAULT = 1, CUSPARSE_CSR2CSC_ALG1 = 1 } cusparseCsr2CscAlg_t;
typedef enum { CUSPARSE_SPMV_ALG_DEFAULT, CUSPARSE_SPMV_COO_ALG1, CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2, CUSPARSE_SPMV_COO_ALG2 } cusparseSpMVAlg_t;
typedef enum {
  CUSPARSE_SPMM_{ALG_DEFAULT,COO_ALG1,COO_ALG2,COO_ALG3,CSR_ALG1,COO_ALG4,CSR_ALG2},
  CUSPARSE_SPMM_CSR_ALG3 = 12
} cusparseSpMMAlg_t;
typedef enum { CUSPARSE_SPSV_ALG_DEFAULT } cusparseSpSVAlg_t;
typedef enum { CUSPARSE_SPSM_ALG_DEFAULT } cusparseSpSMAlg_t;
typedef enum { CUSPARSE_SDDMM_ALG_DEFAULT } cusparseSDDMMAlg_t;
typedef enum { CUSPARSE_SPGEMM_DEFAULT, CUSPARSE_SPGEMM_ALG1 = 3 } cusparseSpGEMMAlg_t;
typedef enum { CUSPARSE_SPARSETODENSE_ALG_DEFAULT } cusparseSparseToDenseAlg_t;
typedef enum { CUSPARSE_DENSETOSPARSE_ALG_DEFAULT } cusparseDenseToSparseAlg_t;

/* HIP only
#define HIPSPARSE_ORDER_COLUMN HIPSPARSE_ORDER_COL
#define HIPSPARSE_MV_ALG_DEFAULT HIPSPARSE_SPMV_ALG_DEFAULT
#define HIPSPARSE_MM_ALG_DEFAULT HIPSPARSE_SPMM_ALG_DEFAULT
*/
typedef struct cusparseContext *cusparseHandle_t;
typedef struct cusparseMatDescr *cusparseMatDescr_t;
typedef struct cusparseSpVecDescr *cusparseSpVecDescr_t;
typedef struct cusparseDnVecDescr *cusparseDnVecDescr_t;
typedef struct cusparseSpMatDescr *cusparseSpMatDescr_t;
typedef struct cusparseDnMatDescr *cusparseDnMatDescr_t;
typedef const struct cusparseSpVecDescr *cusparseConstSpVecDescr_t;
typedef const struct cusparseDnVecDescr *cusparseConstDnVecDescr_t;
typedef const struct cusparseSpMatDescr *cusparseConstSpMatDescr_t;
typedef const struct cusparseDnMatDescr *cusparseConstDnMatDescr_t;
typedef struct cusparseSpSVDescr *cusparseSpSVDescr_t;
typedef struct cusparseSpSMDescr *cusparseSpSMDescr_t;
typedef struct cusparseSpGEMMDescr *cusparseSpGEMMDescr_t;
typedef struct csrilu02Info *csrilu02Info_t;

#ifdef __cplusplus
extern "C" {
#endif

cusparseStatus_t cusparseCreate(cusparseHandle_t *handle);
cusparseStatus_t cusparseDestroy(cusparseHandle_t handle);
cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int *version);
cusparseStatus_t cusparseGetProperty(libraryPropertyType type, int *value);
const char *cusparseGetError{Name,String}(cusparseStatus_t status);
cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream);
cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t *stream);
cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode);
cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t *mode);

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *description);
cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t description);
cusparseStatus_t cusparseSetMatType(cusparseMatDescr_t description, cusparseMatrixType_t type);
cusparseStatus_t cusparseSetMatFillMode(cusparseMatDescr_t description, cusparseFillMode_t fill);
cusparseStatus_t cusparseSetMatDiagType(cusparseMatDescr_t description, cusparseDiagType_t diagonal);
cusparseStatus_t cusparseSetMatIndexBase(cusparseMatDescr_t description, cusparseIndexBase_t base);
cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t description);
cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t description);
cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t description);
cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t description);

cusparseStatus_t cusparseCreateDnVec(cusparseDnVecDescr_t *vector, int64_t size, void *values, cudaDataType type);
cusparseStatus_t cusparseCreateConstDnVec(cusparseConstDnVecDescr_t *vector, int64_t size, const void *values, cudaDataType type);
cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t vector);
cusparseStatus_t cusparseDnVecGet(cusparseDnVecDescr_t vector, int64_t *size, void **values, cudaDataType *type);
cusparseStatus_t cusparseDnVecGetValues(cusparseDnVecDescr_t vector, void **values);
cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t vector, void *values);

cusparseStatus_t cusparseCreateDnMat(cusparseDnMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t leading, void *values, cudaDataType type, cusparseOrder_t order);
cusparseStatus_t cusparseCreateConstDnMat(cusparseConstDnMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t leading, const void *values, cudaDataType type, cusparseOrder_t order);
cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t matrix);
cusparseStatus_t cusparseDnMatGetValues(cusparseDnMatDescr_t matrix, void **values);
cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t matrix, void *values);
cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int count, int64_t stride);

cusparseStatus_t cusparseCreateSpVec(cusparseSpVecDescr_t *vector, int64_t size, int64_t nnz, void *indices, void *values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);
cusparseStatus_t cusparseCreateConstSpVec(cusparseConstSpVecDescr_t *vector, int64_t size, int64_t nnz, const void *indices, const void *values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);
cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t vector);

cusparseStatus_t cusparseCreate{Csr,Csc}(cusparseSpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t nnz, void *offsets, void *indices, void *values, cusparseIndexType_t offsetType, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);
cusparseStatus_t cusparseCreateConst{Csr,Csc}(cusparseConstSpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t nnz, const void *offsets, const void *indices, const void *values, cusparseIndexType_t offsetType, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);
cusparseStatus_t cusparseCreateCoo(cusparseSpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t nnz, void *rowIndices, void *columnIndices, void *values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);
cusparseStatus_t cusparseCreateConstCoo(cusparseConstSpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t nnz, const void *rowIndices, const void *columnIndices, const void *values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type);
cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t matrix);
cusparseStatus_t cusparse{Csr,Csc,Coo}SetPointers(cusparseSpMatDescr_t matrix, void *lines, void *indices, void *values);
cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t offsetStride, int64_t valueStride);
cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t stride);
cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, int64_t *rows, int64_t *columns, int64_t *nnz);
cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix, cusparseFormat_t *format);
cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix, cusparseIndexBase_t *base);
cusparseStatus_t cusparseSpMatGetValues(cusparseSpMatDescr_t matrix, void **values);
cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t matrix, void *values);
cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute, void *value, size_t size);
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute, void *value, size_t size);

cusparseStatus_t cusparseSpSV_createDescr(cusparseSpSVDescr_t *plan);
cusparseStatus_t cusparseSpSV_destroyDescr(cusparseSpSVDescr_t plan);
cusparseStatus_t cusparseSpSM_createDescr(cusparseSpSMDescr_t *plan);
cusparseStatus_t cusparseSpSM_destroyDescr(cusparseSpSMDescr_t plan);
cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *plan);
cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t plan);
cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t *plan);
cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t plan);

/* Sparse products */
cusparseStatus_t cusparse<>SpMV_bufferSize(cusparseHandle_t handle, cusparseOperation_t opA, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstDnVecDescr_t x, const void *beta, cusparseDnVecDescr_t y, cudaDataType computeType, cusparseSpMVAlg_t algorithm, size_t *bufferSize);
cusparseStatus_t cusparse<>SpMV{,_preprocess}(cusparseHandle_t handle, cusparseOperation_t opA, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstDnVecDescr_t x, const void *beta, cusparseDnVecDescr_t y, cudaDataType computeType, cusparseSpMVAlg_t algorithm, void *buffer);
cusparseStatus_t cusparse<>SpMM_bufferSize(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstDnMatDescr_t B, const void *beta, cusparseDnMatDescr_t C, cudaDataType computeType, cusparseSpMMAlg_t algorithm, size_t *bufferSize);
cusparseStatus_t cusparse<>SpMM{,_preprocess}(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstDnMatDescr_t B, const void *beta, cusparseDnMatDescr_t C, cudaDataType computeType, cusparseSpMMAlg_t algorithm, void *buffer);
cusparseStatus_t cusparse<>SDDMM_bufferSize(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha, cusparseConstDnMatDescr_t A, cusparseConstDnMatDescr_t B, const void *beta, cusparseSpMatDescr_t C, cudaDataType computeType, cusparseSDDMMAlg_t algorithm, size_t *bufferSize);
cusparseStatus_t cusparse<>SDDMM{,_preprocess}(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha, cusparseConstDnMatDescr_t A, cusparseConstDnMatDescr_t B, const void *beta, cusparseSpMatDescr_t C, cudaDataType computeType, cusparseSDDMMAlg_t algorithm, void *buffer);
cusparseStatus_t cusparse<>Axpby(cusparseHandle_t handle, const void *alpha, cusparseConstSpVecDescr_t x, const void *beta, cusparseDnVecDescr_t y);

/* Products of two sparse matrices */
cusparseStatus_t cusparse<>SpGEMM_{workEstimation,compute}(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstSpMatDescr_t B, const void *beta, cusparseSpMatDescr_t C, cudaDataType computeType, cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t plan, size_t *bufferSize, void *buffer);
cusparseStatus_t cusparse<>SpGEMM_copy(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstSpMatDescr_t B, const void *beta, cusparseSpMatDescr_t C, cudaDataType computeType, cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t plan);

/* Triangles */
cusparseStatus_t cusparse<>SpSV_bufferSize(cusparseHandle_t handle, cusparseOperation_t opA, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y, cudaDataType computeType, cusparseSpSVAlg_t algorithm, cusparseSpSVDescr_t plan, size_t *bufferSize);
cusparseStatus_t cusparse<>SpSV_analysis(cusparseHandle_t handle, cusparseOperation_t opA, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y, cudaDataType computeType, cusparseSpSVAlg_t algorithm, cusparseSpSVDescr_t plan, void *buffer);
cusparseStatus_t cusparse<>SpSV_solve(cusparseHandle_t handle, cusparseOperation_t opA, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y, cudaDataType computeType, cusparseSpSVAlg_t algorithm, cusparseSpSVDescr_t plan);
cusparseStatus_t cusparse<>SpSM_bufferSize(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstDnMatDescr_t B, cusparseDnMatDescr_t C, cudaDataType computeType, cusparseSpSMAlg_t algorithm, cusparseSpSMDescr_t plan, size_t *bufferSize);
cusparseStatus_t cusparse<>SpSM_analysis(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstDnMatDescr_t B, cusparseDnMatDescr_t C, cudaDataType computeType, cusparseSpSMAlg_t algorithm, cusparseSpSMDescr_t plan, void *buffer);
cusparseStatus_t cusparse<>SpSM_solve(cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha, cusparseConstSpMatDescr_t A, cusparseConstDnMatDescr_t B, cusparseDnMatDescr_t C, cudaDataType computeType, cusparseSpSMAlg_t algorithm, cusparseSpSMDescr_t plan);
cusparseStatus_t cusparse<S,D,C,Z>csrilu02_bufferSize(cusparseHandle_t handle, int m, int nnz, cusparseMatDescr_t description, T *values, const int *offsets, const int *indices, csrilu02Info_t plan, int *bufferSize);
cusparseStatus_t cusparse<S,D,C,Z>csrilu02_analysis(cusparseHandle_t handle, int m, int nnz, cusparseMatDescr_t description, const T *values, const int *offsets, const int *indices, csrilu02Info_t plan, cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t cusparse<S,D,C,Z>csrilu02(cusparseHandle_t handle, int m, int nnz, cusparseMatDescr_t description, T *values, const int *offsets, const int *indices, csrilu02Info_t plan, cusparseSolvePolicy_t policy, void *buffer);
cusparseStatus_t cusparse<>Xcsrilu02_zeroPivot(cusparseHandle_t handle, csrilu02Info_t plan, int *position);

/* Conversions */
cusparseStatus_t cusparse<>Gather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y, cusparseSpVecDescr_t x);
cusparseStatus_t cusparse<>Scatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x, cusparseDnVecDescr_t y);
cusparseStatus_t cusparse<>X{coo2csr,csr2coo}(cusparseHandle_t handle, const int *given, int nnz, int m, int *result, cusparseIndexBase_t base);
cusparseStatus_t cusparse<>Csr2cscEx2_bufferSize(cusparseHandle_t handle, int m, int n, int nnz, const void *values, const int *offsets, const int *indices, void *newValues, int *newOffsets, int *newIndices, cudaDataType type, cusparseAction_t action, cusparseIndexBase_t base, cusparseCsr2CscAlg_t algorithm, size_t *bufferSize);
cusparseStatus_t cusparse<>Csr2cscEx2(cusparseHandle_t handle, int m, int n, int nnz, const void *values, const int *offsets, const int *indices, void *newValues, int *newOffsets, int *newIndices, cudaDataType type, cusparseAction_t action, cusparseIndexBase_t base, cusparseCsr2CscAlg_t algorithm, void *buffer);
cusparseStatus_t cusparse<>CreateIdentityPermutation(cusparseHandle_t handle, int n, int *permutation);
cusparseStatus_t cusparse<>X{coo,csr,csc}sort_bufferSizeExt(cusparseHandle_t handle, int m, int n, int nnz, const int *lines, const int *indices, size_t *bufferSize);
cusparseStatus_t cusparse<>XcoosortBy{Row,Column}(cusparseHandle_t handle, int m, int n, int nnz, int *rows, int *columns, int *permutation, void *buffer);
cusparseStatus_t cusparse<>X{csr,csc}sort(cusparseHandle_t handle, int m, int n, int nnz, cusparseMatDescr_t description, const int *offsets, int *indices, int *permutation, void *buffer);
cusparseStatus_t cusparse<S,D,C,Z>nnz(cusparseHandle_t handle, cusparseDirection_t direction, int m, int n, cusparseMatDescr_t description, const T *A, int lda, int *counts, int *total);
cusparseStatus_t cusparse<>SparseToDense_bufferSize(cusparseHandle_t handle, cusparseConstSpMatDescr_t A, cusparseDnMatDescr_t B, cusparseSparseToDenseAlg_t algorithm, size_t *bufferSize);
cusparseStatus_t cusparse<>SparseToDense(cusparseHandle_t handle, cusparseConstSpMatDescr_t A, cusparseDnMatDescr_t B, cusparseSparseToDenseAlg_t algorithm, void *buffer);
cusparseStatus_t cusparse<>DenseToSparse_bufferSize(cusparseHandle_t handle, cusparseConstDnMatDescr_t A, cusparseSpMatDescr_t B, cusparseDenseToSparseAlg_t algorithm, size_t *bufferSize);
cusparseStatus_t cusparse<>DenseToSparse_{analysis,convert}(cusparseHandle_t handle, cusparseConstDnMatDescr_t A, cusparseSpMatDescr_t B, cusparseDenseToSparseAlg_t algorithm, void *buffer);

#ifdef __cplusplus
}
#endif

/* HIP only
#define hipsparseSpSM_solve(handle, opA, opB, alpha, A, B, C, type, algorithm, plan, buffer) \
  hipsparseSpSM_solve(handle, opA, opB, alpha, A, B, C, type, algorithm, ((void)(buffer), plan))
*/
