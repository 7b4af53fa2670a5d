// Triangular systems and incomplete factors. The host sorts the rows into levels, each of which needs
// only those before it.
#include "../common/kernels.h"
#include "sparse.h"

#include <numeric>

namespace {

constexpr int threads = 128;
// A level with more rows gets a launch of its own. One block walks through a run of the others.
constexpr Index wideLevel = 16 * threads;

template <class Body> __global__ void walkLevels(const Index *rows, const Index *starts, Index levels, Index firstColumn, Body body) {
  for (Index level = 0; level < levels; level++) {
    for (Index place = starts[level] + Index(blockIdx.x) * threads + threadIdx.x; place < starts[level + 1]; place += Index(gridDim.x) * threads)
      body(rows[place], firstColumn + blockIdx.y);
    __syncthreads();
  }
}

struct Schedule {
  Index order = -1, nnz;
  bool isLower;
  std::vector<Index> starts;
  Kept<Index> rows, deviceStarts, offsets, columns, elements;

  void make(cudaStream_t stream, const Sparse &matrix, const Pattern &pattern) {
    order = -1, nnz = matrix.nnz, isLower = matrix.fill == CUSPARSE_FILL_MODE_LOWER;
    std::vector<Index> levels(matrix.rows), sorted(matrix.rows);
    starts.assign(1, 0);
    for (Index step = 0; step < matrix.rows; step++) {
      Index row = isLower ? step : matrix.rows - 1 - step;
      for (Index i = pattern.offsets[row]; i < pattern.offsets[row + 1]; i++)
        if (Index column = pattern.columns[i]; isLower ? column < row : column > row) levels[row] = std::max(levels[row], levels[column] + 1);
      starts.resize(std::max<size_t>(starts.size(), levels[row] + 2));
      starts[levels[row] + 1]++;
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Index> next = starts;
    for (Index row = 0; row < matrix.rows; row++) sorted[next[levels[row]]++] = row;
    rows.assign(stream, sorted), deviceStarts.assign(stream, starts);
    offsets.assign(stream, pattern.offsets), columns.assign(stream, pattern.columns), elements.assign(stream, pattern.elements);
    order = matrix.rows;
  }

  // Runs `body(row, column)`.
  template <class Body> void walk(cudaStream_t stream, Index width, Body body) const {
    auto size = [&](size_t level) { return starts[level + 1] - starts[level]; };
    for (size_t first = 0, end; first + 1 < starts.size(); first = end) {
      for (end = first + 1; size(first) <= wideLevel && end + 1 < starts.size() && size(end) <= wideLevel;) end++;
      for (Index column = 0; column < width; column += maxGridHeight) {
        dim3 grid(end - first > 1 ? 1 : partsOf(size(first), threads), std::min(width - column, maxGridHeight));
        launch(stream, walkLevels<Body>, grid, threads, rows.get(), deviceStarts.get() + first, end - first, column, body);
      }
    }
  }
};

} // namespace

struct cusparseSpSVDescr : Schedule {};
struct cusparseSpSMDescr : Schedule {};
struct csrilu02Info : Schedule {
  // The first row whose pivot is missing or zero, or else the order.
  Kept<int> firstZero;
  int base;
};
PLAN_LIFETIME(cusparseSpSVDescr, cusparseSpSV_createDescr, cusparseSpSV_destroyDescr)
PLAN_LIFETIME(cusparseSpSMDescr, cusparseSpSM_createDescr, cusparseSpSM_destroyDescr)
PLAN_LIFETIME(csrilu02Info, cusparseCreateCsrilu02Info, cusparseDestroyCsrilu02Info)

namespace {

template <class T> void solve(cudaStream_t stream, const Schedule &plan, Scalar<T> alpha, const Sparse &a, Matrix b, Dense c) {
  plan.walk(stream, c.columns, [=, offsets = plan.offsets.get(), columns = plan.columns.get(), elements = plan.elements.get(), isLower = plan.isLower,
                                values = a.values, isUnit = a.diagonal == CUSPARSE_DIAG_TYPE_UNIT] __device__(Index row, Index j) {
    T rest = alpha.get() * b.get<T>(row, j), pivot{};
    for (Index i = offsets[row]; i < offsets[row + 1]; i++) {
      if (columns[i] == row) pivot = values.get<T>(elements[i]);
      else if (isLower == (columns[i] < row)) rest = rest - values.get<T>(elements[i]) * c.matrix.get<T>(columns[i], j);
    }
    c.matrix.set(row, j, isUnit ? rest : rest / pivot);
  });
}

enum Step { Measure, Analyse, Solve };

void triangular(Step step, Call &call, Operation opA, Operation opB, const void *alpha, const Sparse *matrix, const Dense *right, const Dense *c, cudaDataType compute,
                auto, Schedule *plan, auto... last) {
  Sparse a = given(matrix).after(opA);
  Dense b = given(right).after(opB);
  valid(plan && a.rows == a.columns && b.rows == a.rows && given(c).rows == a.rows && b.columns == c->columns);
  supported(a.values.type == compute && b.matrix.type == compute && c->matrix.type == compute);
  inType(compute, [&]<class T>(T) {
    if (step == Measure) (askForToken(static_cast<size_t *>(last)), ...);
    if (step == Analyse) plan->make(call.stream, a, Pattern(call.stream, a));
    if (step != Solve) return;
    valid(plan->order == a.rows && plan->nnz == a.nnz && plan->isLower == (a.fill == CUSPARSE_FILL_MODE_LOWER));
    solve(call.stream, *plan, call.scalar<T>(alpha), a, b.matrix, *c);
  });
}
void SpSM_bufferSize(auto &&...arguments) { triangular(Measure, arguments...); }
void SpSM_analysis(auto &&...arguments) { triangular(Analyse, arguments...); }
void SpSM_solve(auto &&...arguments) { triangular(Solve, arguments...); }
void SpSV_bufferSize(Call &call, Operation op, auto... rest) { triangular(Measure, call, op, CUSPARSE_OPERATION_NON_TRANSPOSE, rest...); }
void SpSV_analysis(Call &call, Operation op, auto... rest) { triangular(Analyse, call, op, CUSPARSE_OPERATION_NON_TRANSPOSE, rest...); }
void SpSV_solve(Call &call, Operation op, auto... rest) { triangular(Solve, call, op, CUSPARSE_OPERATION_NON_TRANSPOSE, rest...); }

void csrilu02_bufferSize(Call &, int m, int nnz, cusparseMatDescr_t description, void *, const int *, const int *, csrilu02Info_t plan, int *size) {
  valid(m >= 0 && nnz >= 0 && plan), given(description).baseOfGeneral(), askForToken(size);
}

void csrilu02_analysis(Call &call, int m, int nnz, cusparseMatDescr_t description, const void *, const int *offsets, const int *indices, csrilu02Info_t plan,
                       cusparseSolvePolicy_t, void *) {
  valid(m >= 0 && nnz >= 0);
  given(plan).base = given(description).baseOfGeneral();
  Sparse a{m, m, nnz, Indices::of(offsets, plan->base), Indices::of(indices, plan->base), {}, true};
  Pattern pattern(call.stream, a);
  int missing = m;
  for (int row = m - 1; row >= 0; row--) {
    auto first = pattern.columns.begin() + pattern.offsets[row], end = pattern.columns.begin() + pattern.offsets[row + 1];
    valid(std::is_sorted(first, end));
    if (!std::binary_search(first, end, row)) missing = row;
  }
  plan->firstZero.assign(call.stream, {missing});
  plan->make(call.stream, a, pattern);
}

template <class T> void factorRows(cudaStream_t stream, const csrilu02Info &plan, T *values) {
  plan.walk(stream, 1, [=, offsets = plan.offsets.get(), columns = Indices::of(plan.columns.get()), firstZero = plan.firstZero.get()] __device__(Index row, Index) {
    Index i = offsets[row], end = offsets[row + 1];
    for (; i < end && columns[i] < row; i++) {
      Index above = columns[i], last = offsets[above + 1], k = offsets[above] + columns.from(offsets[above]).find(last - offsets[above], above);
      if (k == last || columns[k] != above) continue;
      T factor = values[i] = values[i] / values[k++];
      for (Index j = i + 1; j < end && k < last;) {
        Index ours = columns[j], theirs = columns[k];
        if (ours == theirs) values[j] = values[j] - factor * values[k];
        j += ours <= theirs, k += theirs <= ours;
      }
    }
    if (i < end && columns[i] == row && isZero(values[i])) atomicMin(firstZero, int(row));
  });
}
template <class T> void csrilu02(Call &call, int m, int nnz, cusparseMatDescr_t, T *values, const int *, const int *, csrilu02Info_t plan, cusparseSolvePolicy_t, void *) {
  valid(given(plan).order == m && plan->nnz == nnz);
  factorRows(call.stream, *plan, values);
}

void Xcsrilu02_zeroPivot(Call &call, csrilu02Info_t plan, int *position) {
  valid(given(plan).order >= 0 && position);
  int row = download<int>(call.stream, plan->firstZero.get(), 1)[0], answer = row < plan->order ? row + plan->base : -1;
  copyAndWait(call.stream, position, &answer, sizeof answer);
  require(answer < 0, CUSPARSE_STATUS_ZERO_PIVOT);
}

} // namespace

#include <definitions/triangles.h>
