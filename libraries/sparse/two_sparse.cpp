// Gustavson's product of two sparse matrices. It runs on the host, which must learn the result's size.
#include "sparse.h"

#include <cstring>

struct cusparseSpGEMMDescr {
  std::vector<Index> offsets, columns;
  std::vector<char> values;
};
PLAN_LIFETIME(cusparseSpGEMMDescr, cusparseSpGEMM_createDescr, cusparseSpGEMM_destroyDescr)

namespace {

using Plan = cusparseSpGEMMDescr;

template <class T> T factorOf(Call &call, const void *place) {
  valid(place);
  return call.pointerMode == CUSPARSE_POINTER_MODE_DEVICE ? download<T>(call.stream, place, 1)[0] : *static_cast<const T *>(place);
}

template <class T> void multiply(Call &call, T alpha, const Sparse &a, const Sparse &b, Plan &plan) {
  Pattern left(call.stream, a), right(call.stream, b);
  auto leftValues = download<T>(call.stream, a.values.data, a.nnz), rightValues = download<T>(call.stream, b.values.data, b.nnz);
  std::vector<T> sums(b.columns), values;
  std::vector<Index> lastRow(b.columns, -1);
  plan = {{0}, {}, {}};
  for (Index row = 0; row < a.rows; row++) {
    for (Index i = left.offsets[row]; i < left.offsets[row + 1]; i++)
      for (Index j = right.offsets[left.columns[i]]; j < right.offsets[left.columns[i] + 1]; j++) {
        Index column = right.columns[j];
        if (std::exchange(lastRow[column], row) != row) plan.columns.push_back(column);
        sums[column] = sums[column] + leftValues[i] * rightValues[j];
      }
    std::sort(plan.columns.begin() + plan.offsets.back(), plan.columns.end());
    while (values.size() < plan.columns.size()) values.push_back(alpha * std::exchange(sums[plan.columns[values.size()]], T{}));
    plan.offsets.push_back(plan.columns.size());
  }
  plan.values.assign(reinterpret_cast<char *>(values.data()), reinterpret_cast<char *>(values.data() + values.size()));
}

void checkProduct(Operation opA, Operation opB, const Sparse *a, const Sparse *b, const Sparse *c, cudaDataType compute) {
  supported(!opA && !opB);
  for (const Sparse *matrix : {a, b, c}) supported(given(matrix).isCompressed && !matrix->isByColumns && matrix->values.type == compute);
  valid(a->rows == c->rows && a->columns == b->rows && b->columns == c->columns);
}

void SpGEMM_workEstimation(Call &, Operation opA, Operation opB, const void *, const Sparse *a, const Sparse *b, const void *, Sparse *c, cudaDataType compute,
                           cusparseSpGEMMAlg_t, Plan *, size_t *size, void *) {
  checkProduct(opA, opB, a, b, c, compute), askForToken(size);
}

void SpGEMM_compute(Call &call, Operation opA, Operation opB, const void *alpha, const Sparse *a, const Sparse *b, const void *beta, Sparse *c,
                    cudaDataType compute, cusparseSpGEMMAlg_t, Plan *plan, size_t *size, void *buffer) {
  checkProduct(opA, opB, a, b, c, compute);
  if (!buffer) return askForToken(size);
  inType(compute, [&]<class T>(T) {
    supported(isZero(factorOf<T>(call, beta)));
    multiply(call, factorOf<T>(call, alpha), *a, *b, given(plan));
  });
  c->nnz = plan->columns.size();
}

void SpGEMM_copy(Call &call, Operation opA, Operation opB, const void *, const Sparse *a, const Sparse *b, const void *, Sparse *c, cudaDataType compute,
                 cusparseSpGEMMAlg_t, Plan *plan) {
  checkProduct(opA, opB, a, b, c, compute);
  valid(Index(given(plan).offsets.size()) == c->rows + 1 && plan->offsets.back() == c->nnz);
  upload(call.stream, c->lines, plan->offsets), upload(call.stream, c->places, plan->columns);
  copyAndWait(call.stream, c->values.data, plan->values.data(), plan->values.size());
}

} // namespace

#include <definitions/products-of-two-sparse-matrices.h>
