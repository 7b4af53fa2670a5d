// Products of a sparse matrix and a dense one.
#include "../common/kernels.h"
#include "sparse.h"

namespace {

// Calls `body` with a number of the type that holds the sums.
void inComputeType(cudaDataType compute, cudaDataType first, cudaDataType second, cudaDataType result, auto body) {
  supported(first == second);
  if (compute == CUDA_R_32I && first == CUDA_R_8I && result == compute) return body(int{});
  bool isNarrow = isShortFloat(first) ? result == first || result == compute : first == CUDA_R_8I && result == compute;
  supported((compute == CUDA_R_32F && isNarrow) || (first == compute && result == compute));
  inType(compute, body);
}

template <class T> __device__ void addAtomically(T &sum, T term) {
  if constexpr (isComplex<T>) atomicAdd(&sum.x, term.x), atomicAdd(&sum.y, term.y);
  else atomicAdd(&sum, term);
}

template <class T> void multiply(cudaStream_t stream, Scalar<T> alpha, Sparse a, Dense b, Scalar<T> beta, Dense c) {
  // Neighbouring threads take the neighbouring elements of C.
  bool isByRows = c.matrix.rowStep != 1 && c.columns > 1, hasRows = a.isCompressed && !a.isByColumns && a.nnz;
  Index size = sizeOfAll(c.rows, c.columns);
  Scratch<T> room(stream, hasRows ? 0 : sizeOfAll(size, c.count));
  T *sums = room.get();
  if (sums) {
    clear(stream, sums, size * c.count * sizeof(T));
    each(stream, a.nnz, 1, c.count, [=] __device__(Index element, Index, Index batch) {
      Sparse matrix = a.member(batch);
      auto [i, k] = matrix.position(element);
      for (Index j = 0; j < c.columns; j++)
        addAtomically(sums[batch * size + i * c.columns + j], matrix.values.get<T>(element) * b.matrix.member(batch).get<T>(k, j));
    });
  }
  each(stream, isByRows ? c.columns : c.rows, isByRows ? c.rows : c.columns, c.count, [=] __device__(Index first, Index second, Index batch) {
    auto compute = [&](Index i, Index j) {
      Sparse matrix = a.member(batch);
      T sum = sums ? sums[batch * size + i * c.columns + j] : T{};
      if (!sums)
        for (Index element = matrix.lines[i], end = matrix.lines[i + 1]; element < end; element++)
          sum = sum + matrix.values.get<T>(element) * b.matrix.member(batch).get<T>(matrix.places[element], j);
      c.matrix.member(batch).update(i, j, alpha.get() * sum, beta.get());
    };
    isByRows ? compute(second, first) : compute(first, second);
  });
}

// Checks the arguments, and with a handle runs the product.
void product(Call *call, const void *alpha, Sparse a, Dense b, const void *beta, Dense c, cudaDataType compute) {
  valid(alpha && beta && a.rows == c.rows && a.columns == b.rows && b.columns == c.columns);
  valid((a.count == 1 || a.count == c.count) && (b.count == 1 || b.count == c.count));
  if (a.count == 1) a.lineStep = a.values.batchStep = 0;
  if (b.count == 1) b.matrix.batchStep = 0;
  inComputeType(compute, a.values.type, b.matrix.type, c.matrix.type, [&]<class T>(T) {
    if (call) multiply(call->stream, call->scalar<T>(alpha), a, b, call->scalar<T>(beta), c);
  });
}

template <class T> void sample(cudaStream_t stream, Scalar<T> alpha, Dense a, Dense b, Scalar<T> beta, Sparse c) {
  each(stream, c.nnz, 1, c.count, [=] __device__(Index element, Index, Index batch) {
    Sparse matrix = c.member(batch);
    auto [i, j] = matrix.position(element);
    T sum{};
    for (Index k = 0; k < a.columns; k++) sum = sum + a.matrix.member(batch).get<T>(i, k) * b.matrix.member(batch).get<T>(k, j);
    matrix.values.update(element, 0, alpha.get() * sum, beta.get());
  });
}

void product(Call *call, const void *alpha, Dense a, Dense b, const void *beta, Sparse c, cudaDataType compute) {
  valid(alpha && beta && a.rows == c.rows && a.columns == b.rows && b.columns == c.columns);
  for (Dense *operand : {&a, &b}) {
    valid(operand->count == 1 || operand->count == c.count);
    if (operand->count == 1) operand->matrix.batchStep = 0;
  }
  inComputeType(compute, a.matrix.type, b.matrix.type, c.values.type, [&]<class T>(T) {
    if constexpr (std::is_integral_v<T>) supported(false);
    else if (call) sample(call->stream, call->scalar<T>(alpha), a, b, call->scalar<T>(beta), c);
  });
}

void matrices(Call *call, Operation opA, Operation opB, const void *alpha, auto *a, auto *b, const void *beta, auto *c, cudaDataType compute, auto, auto last) {
  product(call, alpha, given(a).after(opA), given(b).after(opB), beta, given(c), compute);
  if constexpr (std::is_same_v<decltype(last), size_t *>) askForToken(last);
}
void SpMM(Call &call, auto... arguments) { matrices(&call, arguments...); }
void SpMM_bufferSize(Call &, auto... arguments) { matrices(nullptr, arguments...); }
void SpMM_preprocess(Call &, auto... arguments) { matrices(nullptr, arguments...); }
void SDDMM(Call &call, auto... arguments) { matrices(&call, arguments...); }
void SDDMM_bufferSize(Call &, auto... arguments) { matrices(nullptr, arguments...); }
void SDDMM_preprocess(Call &, auto... arguments) { matrices(nullptr, arguments...); }
void SpMV(Call &call, Operation op, auto... rest) { matrices(&call, op, CUSPARSE_OPERATION_NON_TRANSPOSE, rest...); }
void SpMV_bufferSize(Call &, Operation op, auto... rest) { matrices(nullptr, op, CUSPARSE_OPERATION_NON_TRANSPOSE, rest...); }
void SpMV_preprocess(Call &call, auto... arguments) { SpMV_bufferSize(call, arguments...); }

template <class T> void addSparse(cudaStream_t stream, Scalar<T> alpha, Sparse x, Scalar<T> beta, Dense y) {
  // One kernel does both steps.
  for (bool isScaling : {true, false})
    each(stream, isScaling ? y.rows : x.nnz, [=] __device__(Index i) {
      if (isScaling) y.matrix.update(i, 0, T{}, beta.get());
      else y.matrix.update(x.places[i], 0, alpha.get() * x.values.get<T>(i), number<T>(1));
    });
}

void Axpby(Call &call, const void *alpha, const Sparse *x, const void *beta, Dense *y) {
  cudaDataType type = given(y).matrix.type;
  valid(given(x).columns == y->rows), supported(x->values.type == type);
  inType(isShortFloat(type) ? CUDA_R_32F : type, [&]<class T>(T) { addSparse(call.stream, call.scalar<T>(alpha), *x, call.scalar<T>(beta), *y); });
}

} // namespace

#include <definitions/sparse-products.h>
