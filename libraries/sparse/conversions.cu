// Conversions between the formats, and sorting.
#include "../common/kernels.h"
#include "sparse.h"

#include <numeric>
#include <tuple>

namespace {

// Elements only move, so their size is all that matters.
__device__ void move(Matrix to, Index place, Matrix from, Index source) {
  auto as = [&]<class Word>(Word) { static_cast<Word *>(to.data)[place] = from.data ? static_cast<const Word *>(from.data)[source] : Word{}; };
  int size = sizeOf(to.type);
  size == 1 ? as(char{}) : size == 2 ? as(short{}) : size == 4 ? as(int{}) : size == 8 ? as(long{}) : as(long2{});
}

__device__ bool isZeroAt(Matrix matrix, Index i, Index j) {
  switch (matrix.type) {
  case CUDA_R_64F: return isZero(matrix.get<double>(i, j));
  case CUDA_C_32F: return isZero(matrix.get<float2>(i, j));
  case CUDA_C_64F: return isZero(matrix.get<double2>(i, j));
  case CUDA_R_32I: return isZero(matrix.get<int>(i, j));
  default: return isZero(matrix.get<float>(i, j));
  }
}

void exchange(Call &call, const Sparse *sparse, const Dense *dense, bool isGather) {
  valid(given(sparse).columns == given(dense).rows), supported(sparse->values.type == dense->matrix.type);
  each(call.stream, sparse->nnz, [=, x = *sparse, y = dense->matrix] __device__(Index i) {
    move(isGather ? x.values : y, isGather ? i : x.places[i], isGather ? y : x.values, isGather ? x.places[i] : i);
  });
}
void Gather(Call &call, const Dense *y, const Sparse *x) { exchange(call, x, y, true); }
void Scatter(Call &call, const Sparse *x, const Dense *y) { exchange(call, x, y, false); }

// For each of `count` values from `first` on, gives its place among the sorted ones, less `first`.
void search(cudaStream_t stream, Indices sorted, Index length, Index first, Index count, Indices results) {
  each(stream, count, [=] __device__(Index i) { results.set(i, sorted.find(length, first + i) - first); });
}
void Xcoo2csr(Call &call, const int *rows, int nnz, int m, int *offsets, cusparseIndexBase_t base) {
  valid(nnz >= 0 && m >= 0 && (rows || !nnz) && (offsets || !m));
  if (offsets) search(call.stream, Indices::of(rows, base), nnz, 0, m + Index(1), Indices::of(offsets, base));
}
void Xcsr2coo(Call &call, const int *offsets, int nnz, int m, int *rows, cusparseIndexBase_t base) {
  valid(nnz >= 0 && m >= 0 && ((offsets && rows) || !nnz));
  search(call.stream, Indices::of(offsets, base), m, 1, nnz, Indices::of(rows, base));
}

void CreateIdentityPermutation(Call &call, int n, int *permutation) {
  valid(n >= 0 && (permutation || !n));
  each(call.stream, n, [=] __device__(Index i) { permutation[i] = i; });
}

struct alignas(16) Entry {
  Index key;
  int source, carried;
  __device__ int row() const { return key >> 32; }
  __device__ int column() const { return int(key); }
};

// A matrix's elements, sorted by row and then by column. Equal ones keep their order.
class Sorted : Scratch<Entry> {
public:
  Entry *entries;

  Sorted(cudaStream_t stream, Sparse matrix, const int *carried) : Scratch(stream, 2 * matrix.nnz), entries(get()) {
    valid(matrix.rows >= 0 && matrix.columns >= 0 && matrix.nnz >= 0 && ((matrix.lines.data && matrix.places.data) || !matrix.nnz));
    fill(stream, matrix, carried, entries);
    Entry *spare = entries + matrix.nnz;
    for (Index width = 1; width < matrix.nnz; width *= 2) merge(stream, matrix.nnz, width, entries, spare), std::swap(entries, spare);
  }

  static void fill(cudaStream_t stream, Sparse matrix, const int *carried, Entry *to) {
    each(stream, matrix.nnz, [=] __device__(Index i) {
      auto [row, column] = matrix.position(i);
      to[i] = {row << 32 | unsigned(column), int(i), carried ? carried[i] : 0};
    });
  }

  // Merges pairs of sorted runs. Each thread finds where its share of a pair starts in both.
  static void merge(cudaStream_t stream, Index count, Index width, const Entry *from, Entry *to) {
    Index share = std::min<Index>(2 * width, 32);
    each(stream, partsOf(count, share), [=] __device__(Index thread) {
      Index first = thread * share, start = first & -(2 * width), middle = min(start + width, count), end = min(middle + width, count);
      Index left = max(start, first - (end - middle));
      for (Index high = min(first, middle); left < high;) {
        Index guess = (left + high) >> 1;
        if (from[guess].key <= from[middle + first - guess - 1].key) left = guess + 1;
        else high = guess;
      }
      for (Index place = first, right = middle + first - left; place < min(first + share, end); place++)
        to[place] = from[right == end || (left < middle && from[left].key <= from[right].key) ? left++ : right++];
    });
  }
};

// Writes the sorted elements' rows and columns, and what they carry, to those arrays that are given.
void unpack(cudaStream_t stream, Index count, const Entry *entries, Indices rows, Indices columns, int *carried, Matrix to = {}, Matrix from = {}) {
  each(stream, count, [=] __device__(Index i) {
    if (rows.data) rows.set(i, entries[i].row());
    columns.set(i, entries[i].column());
    if (carried) carried[i] = entries[i].carried;
    if (to.data) move(to, i, from, entries[i].source);
  });
}

void Csr2cscEx2(Call &call, int m, int n, int nnz, const void *values, const int *offsets, const int *indices, void *newValues, int *newOffsets, int *newIndices,
                cudaDataType type, cusparseAction_t action, cusparseIndexBase_t base, cusparseCsr2CscAlg_t, void *) {
  valid(unsigned(action) <= CUSPARSE_ACTION_NUMERIC && (!nnz || (newIndices && (!action || (values && newValues))))), supported(sizeOf(type));
  Sorted sorted(call.stream, {n, m, nnz, Indices::of(offsets, base), Indices::of(indices, base), {}, true, true}, nullptr);
  Scratch<int> columns(call.stream, nnz);
  unpack(call.stream, nnz, sorted.entries, Indices::of(columns.get(), base), Indices::of(newIndices, base), nullptr,
         Matrix::vector(action ? newValues : nullptr, type, nnz, 1), Matrix::vector(values, type, nnz, 1));
  Xcoo2csr(call, columns.get(), nnz, n, newOffsets, base);
}
void Csr2cscEx2_bufferSize(Call &, int m, int n, int nnz, auto... rest) {
  valid(m >= 0 && n >= 0 && nnz >= 0), askForToken(std::get<size_t *>(std::tuple(rest...)));
}
void Xcoosort_bufferSizeExt(auto &&...arguments) { Csr2cscEx2_bufferSize(arguments...); }
void Xcsrsort_bufferSizeExt(auto &&...arguments) { Csr2cscEx2_bufferSize(arguments...); }
void Xcscsort_bufferSizeExt(auto &&...arguments) { Csr2cscEx2_bufferSize(arguments...); }

void sort(cudaStream_t stream, Sparse matrix, int *permutation) {
  unpack(stream, matrix.nnz, Sorted(stream, matrix, permutation).entries, matrix.isCompressed ? Indices{} : matrix.lines, matrix.places, permutation);
}
void XcoosortByRow(Call &call, int m, int n, int nnz, int *rows, int *columns, int *permutation, void *) {
  sort(call.stream, {m, n, nnz, Indices::of(rows, 0), Indices::of(columns, 0), {}, false}, permutation);
}
void XcoosortByColumn(Call &call, int m, int n, int nnz, int *rows, int *columns, auto... rest) { XcoosortByRow(call, n, m, nnz, columns, rows, rest...); }
void Xcsrsort(Call &call, int m, int n, int nnz, cusparseMatDescr_t description, const int *offsets, int *indices, int *permutation, void *) {
  int base = given(description).baseOfGeneral();
  sort(call.stream, {m, n, nnz, Indices::of(offsets, base), Indices::of(indices, base), {}, true}, permutation);
}
void Xcscsort(Call &call, int m, int n, auto... rest) { Xcsrsort(call, n, m, rest...); }

void checkPair(const Sparse *sparse, const Dense *dense) {
  valid(given(sparse).rows == given(dense).rows && sparse->columns == dense->columns);
  supported(sparse->values.type == dense->matrix.type && dense->matrix.type < CUDA_R_8F_E4M3);
}
void SparseToDense_bufferSize(Call &, const Sparse *a, const Dense *b, auto, size_t *size) { checkPair(a, b), askForToken(size); }
void DenseToSparse_bufferSize(Call &, const Dense *a, const Sparse *b, auto, size_t *size) { checkPair(b, a), askForToken(size); }

void SparseToDense(Call &call, const Sparse *a, const Dense *b, cusparseSparseToDenseAlg_t, void *) {
  checkPair(a, b);
  Dense lines = b->after(Operation(b->matrix.rowStep != 1));
  each(call.stream, lines.rows, lines.columns, 1, [to = lines.matrix] __device__(Index i, Index j, Index) { move(to, to.at(i, j), {}, 0); });
  each(call.stream, a->nnz, [from = *a, to = b->matrix] __device__(Index element) {
    auto [i, j] = from.position(element);
    move(to, to.at(i, j), from.values, element);
  });
}

// Counts each row's elements that are not zero.
void count(cudaStream_t stream, Dense dense, Indices counts, int *total) {
  each(stream, dense.rows, [=] __device__(Index i) {
    Index found = 0;
    for (Index j = 0; j < dense.columns; j++) found += !isZeroAt(dense.matrix, i, j);
    counts.set(i, found);
    if (total) atomicAdd(total, int(found));
  });
}

template <class T> void nnz(Call &call, cusparseDirection_t direction, int m, int n, cusparseMatDescr_t description, const T *a, int lda, int *counts, int *total) {
  valid(unsigned(direction) <= CUSPARSE_DIRECTION_COLUMN && m >= 0 && n >= 0 && lda >= m && total), given(description).baseOfGeneral();
  Scratch<int> room(call.stream, call.pointerMode == CUSPARSE_POINTER_MODE_HOST);
  int *sum = room.get() ? room.get() : total;
  clear(call.stream, sum, sizeof *sum);
  count(call.stream, Dense{m, n, matrixOf(a, lda)}.after(Operation(direction)), Indices::of(counts, 0), sum);
  if (sum != total) copyAndWait(call.stream, total, sum, sizeof *sum);
}

void DenseToSparse_analysis(Call &call, const Dense *a, cusparseSpMatDescr_t b, cusparseDenseToSparseAlg_t, void *) {
  checkPair(b, a);
  Scratch<Index> counts(call.stream, b->lineCount());
  count(call.stream, a->after(Operation(b->isByColumns)), Indices::of(counts.get()), nullptr);
  std::vector<Index> offsets = download<Index>(call.stream, counts.get(), b->lineCount());
  offsets.insert(offsets.begin(), 0);
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  b->nnz = offsets.back();
  b->analysedOffsets.assign(call.stream, offsets);
  if (b->isCompressed && b->lines.data) upload(call.stream, b->lines, offsets);
}

void DenseToSparse_convert(Call &call, const Dense *a, cusparseSpMatDescr_t b, cusparseDenseToSparseAlg_t, void *) {
  checkPair(b, a);
  const Index *offsets = b->analysedOffsets.get();
  valid(offsets && (b->lines.data || !(b->isCompressed || b->nnz)) && ((b->places.data && b->values.data) || !b->nnz));
  each(call.stream, b->lineCount() + 1, [=, from = a->after(Operation(b->isByColumns)), to = Sparse(*b)] __device__(Index line) {
    if (to.isCompressed) to.lines.set(line, offsets[line]);
    for (Index j = 0, element = offsets[line]; line < from.rows && j < from.columns && element < offsets[line + 1]; j++) {
      if (isZeroAt(from.matrix, line, j)) continue;
      if (!to.isCompressed) to.lines.set(element, line);
      to.places.set(element, j), move(to.values, element++, from.matrix, from.matrix.at(line, j));
    }
  });
}

} // namespace

#include <definitions/conversions.h>
