// The handle, and the copies between host and device.
#include "blas.h"

namespace {

template <class T> cublasStatus_t give(cublasHandle_t handle, T *place, T cublasContext::*field) {
  return entry(handle, [&](Call &call) { valid(place), *place = call.*field; });
}
template <class T> cublasStatus_t take(cublasHandle_t handle, T cublasContext::*field, T value, bool isValid) {
  return entry(handle, [&](Call &call) { valid(isValid), call.*field = value; });
}

// Without a stream, it waits.
cublasStatus_t transfer(Index rows, Index columns, Index size, const void *from, Index fromLeading, void *to, Index toLeading, cudaStream_t *stream) {
  return guarded(CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_MAPPING_ERROR, [&] {
    valid(rows >= 0 && columns >= 0 && size > 0 && fromLeading > 0 && toLeading > 0);
    if (!rows || !columns) return;
    if (columns == 1 || (fromLeading == rows && toLeading == rows)) fromLeading = toLeading = rows *= columns, columns = 1;
    check(stream ? cudaMemcpy2DAsync(to, toLeading * size, from, fromLeading * size, rows * size, columns, cudaMemcpyDefault, *stream)
                 : cudaMemcpy2D(to, toLeading * size, from, fromLeading * size, rows * size, columns, cudaMemcpyDefault));
  });
}

struct Description {
  cublasStatus_t status;
  const char *name, *meaning;
};
#define STATUS(name, meaning) {CUBLAS_STATUS_##name, "CUBLAS_STATUS_" #name, meaning}
constexpr Description descriptions[] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "there is no handle or no device"),
    STATUS(ALLOC_FAILED, "memory ran out"),
    STATUS(INVALID_VALUE, "an argument is invalid"),
    STATUS(ARCH_MISMATCH, "the device lacks a feature"),
    STATUS(MAPPING_ERROR, "a copy failed"),
    STATUS(EXECUTION_FAILED, "work on the device failed"),
    STATUS(INTERNAL_ERROR, "the library failed"),
    STATUS(NOT_SUPPORTED, "that combination of arguments is not supported"),
    STATUS(LICENSE_ERROR, "a licence is missing"),
};

Description describe(cublasStatus_t status) {
  auto found = std::ranges::find(descriptions, status, &Description::status);
  return found == std::end(descriptions) ? Description{status, "<unknown>", "<unknown>"} : *found;
}

} // namespace

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
  return guarded(CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_NOT_INITIALIZED, [&] {
    valid(handle);
    int device;
    check(cudaGetDevice(&device));
    *handle = new cublasContext;
  });
}
cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
  return entry(handle, [](Call &call) { delete &call; });
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t, int *version) {
  return entry([&] { valid(version), *version = CUBLAS_VERSION; });
}
cublasStatus_t cublasGetProperty(libraryPropertyType part, int *value) {
  return entry([&] { valid(versionPart(part, value, {CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH})); });
}
const char *cublasGetStatusName(cublasStatus_t status) { return describe(status).name; }
const char *cublasGetStatusString(cublasStatus_t status) { return describe(status).meaning; }

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream) { return take(handle, &Call::stream, stream, true); }
cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t *stream) { return give(handle, stream, &Call::stream); }
cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode) {
  return take(handle, &Call::pointerMode, mode, unsigned(mode) <= CUBLAS_POINTER_MODE_DEVICE);
}
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t *mode) { return give(handle, mode, &Call::pointerMode); }
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode) {
  return take(handle, &Call::atomicsMode, mode, unsigned(mode) <= CUBLAS_ATOMICS_ALLOWED);
}
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *mode) { return give(handle, mode, &Call::atomicsMode); }
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  return take(handle, &Call::mathMode, mode, unsigned(mode & ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION) <= CUBLAS_TF32_TENSOR_OP_MATH);
}
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode) { return give(handle, mode, &Call::mathMode); }

// Calls take what they need from the stream's pool instead.
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t) {
  return entry(handle, [&](Call &) { valid(reinterpret_cast<uintptr_t>(workspace) % 256 == 0); });
}

#define TRANSFERS(Way)                                                                                                                    \
  cublasStatus_t cublas##Way##Vector(int n, int size, const void *x, int incx, void *y, int incy) {                                       \
    return transfer(1, n, size, x, incx, y, incy, nullptr);                                                                               \
  }                                                                                                                                       \
  cublasStatus_t cublas##Way##VectorAsync(int n, int size, const void *x, int incx, void *y, int incy, cudaStream_t stream) {             \
    return transfer(1, n, size, x, incx, y, incy, &stream);                                                                               \
  }                                                                                                                                       \
  cublasStatus_t cublas##Way##Matrix(int rows, int columns, int size, const void *a, int lda, void *b, int ldb) {                         \
    return transfer(rows, columns, size, a, lda, b, ldb, nullptr);                                                                        \
  }                                                                                                                                       \
  cublasStatus_t cublas##Way##MatrixAsync(int rows, int columns, int size, const void *a, int lda, void *b, int ldb, cudaStream_t stream) { \
    return transfer(rows, columns, size, a, lda, b, ldb, &stream);                                                                        \
  }
TRANSFERS(Set)
TRANSFERS(Get)
