// cuBLASXt, which copies its matrices to one device and back.
#include "blas.h"

#include <cublasXt.h>

struct cublasXtContext : cublasContext {
  int device = -1, blockSize = 1024;
};

namespace {

struct OnDevice {
  int earlier;
  explicit OnDevice(int device) { check(cudaGetDevice(&earlier)), check(cudaSetDevice(device)); }
  ~OnDevice() { cudaSetDevice(earlier); }
};

template <class T> void copyMatrix(T *to, size_t toLeading, const T *from, size_t fromLeading, size_t rows, size_t columns) {
  if (rows && columns) check(cudaMemcpy2D(to, toLeading * sizeof(T), from, fromLeading * sizeof(T), rows * sizeof(T), columns, cudaMemcpyDefault));
}

template <class T> struct Copy : Scratch<T> {
  Matrix matrix;
  Copy(const T *given, size_t leading, size_t rows, size_t columns, cublasOperation_t operation) : Scratch<T>(nullptr, sizeOfAll(rows, columns)) {
    if (operation) std::swap(rows, columns);
    valid(isKnown(operation) && holds(leading, rows));
    copyMatrix(this->get(), rows, given, leading, rows, columns);
    matrix = matrixOf(this->get(), rows).after(operation);
  }
};

template <class T>
void gemm(Call &call, cublasOperation_t transa, cublasOperation_t transb, size_t m, size_t n, size_t k, const T *alpha, const T *a, size_t lda, const T *b,
          size_t ldb, const T *beta, T *c, size_t ldc) {
  int device = static_cast<cublasXtContext &>(call).device;
  require(device >= 0, CUBLAS_STATUS_NOT_INITIALIZED);
  OnDevice chosen(device);
  Copy<T> left(a, lda, m, k, transa), right(b, ldb, k, n, transb), result(c, ldc, m, n, CUBLAS_OP_N);
  multiply(nullptr, Product<T>{Index(m), Index(n), Index(k), 1, call.scalar<T>(alpha), call.scalar<T>(beta), left.matrix, right.matrix, result.matrix});
  copyMatrix(c, ldc, result.get(), m, m, n);
}

} // namespace

cublasStatus_t cublasXtCreate(cublasXtHandle_t *handle) {
  return entry([&] { valid(handle), *handle = new cublasXtContext; });
}
cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
  return entry(handle, [&](Call &) { delete handle; });
}
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int *devices) {
  return entry(handle, [&](Call &) {
    int present;
    check(cudaGetDeviceCount(&present));
    valid(count > 0 && devices && std::all_of(devices, devices + count, [&](int device) { return device >= 0 && device < present; }));
    handle->device = *devices;
  });
}
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int size) {
  return entry(handle, [&](Call &) { valid(size > 0), handle->blockSize = size; });
}
cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t handle, int *size) {
  return entry(handle, [&](Call &) { valid(size), *size = handle->blockSize; });
}

#include <definitions/host-matrices.h>
