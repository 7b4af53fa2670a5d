// Sparse matrices against the dense ones that they stand for.
#include "dense.h"

#include <cusparse.h>

#include <algorithm>
#include <numeric>

cusparseHandle_t handle;
cudaStream_t stream;
void *buffer;
size_t bufferSize;

template <class T> Plain scattered(int rows, int columns, bool hasDiagonal = false) {
  return {rows, columns, [&](int i, int j) { return hasDiagonal && i == j ? 4.0 : below(hasDiagonal ? rows / 2 + 1 : 4) || i == 1 ? 0.0 : widen(any<T>()); }};
}

struct Triples {
  std::vector<int> offsets, lines, places;
  std::vector<Number> values;
  Triples(const Plain &matrix, int base) : offsets{base} {
    for (int i = 0; i < matrix.rows; offsets.push_back(values.size() + base), i++)
      for (int j = 0; j < matrix.columns; j++)
        if (matrix(i, j) != 0.0) lines.push_back(i + base), places.push_back(j + base), values.push_back(matrix(i, j));
  }
};

template <class T, class Place = int> struct Sparse {
  cusparseIndexBase_t base;
  Triples triples;
  Array<Place> lines, places;
  Array<T> values;
  int nnz;
  cusparseSpMatDescr_t descriptor;

  Sparse(const Plain &matrix, cusparseFormat_t format, int from = below(2))
      : base(cusparseIndexBase_t(from)), triples(matrix.after(format == CUSPARSE_FORMAT_CSC), from), lines(format == CUSPARSE_FORMAT_COO ? triples.lines : triples.offsets),
        places(triples.places), values(triples.values), nnz(triples.values.size()) {
    auto type = sizeof(Place) == 4 ? CUSPARSE_INDEX_32I : CUSPARSE_INDEX_64I;
    if (format == CUSPARSE_FORMAT_COO) OK(cusparseCreateCoo(&descriptor, matrix.rows, matrix.columns, nnz, lines, places, values, type, base, typeOf<T>()));
    else OK((format == CUSPARSE_FORMAT_CSR ? cusparseCreateCsr : cusparseCreateCsc)(&descriptor, matrix.rows, matrix.columns, nnz, lines, places, values, type, type, base, typeOf<T>()));
  }
  ~Sparse() { OK(cusparseDestroySpMat(descriptor)); }
  void erase() { cudaMemset(lines, 0, lines.expected.size() * sizeof(Place)), cudaMemset(places, 0, nnz * sizeof(Place)), cudaMemset(values, 0, nnz * sizeof(T)); }
  void check(const char *what) { lines.check(what), places.check(what), values.check(what); }
};

template <class T> struct Dense : Stored<T> {
  bool isByRows;
  cusparseDnMatDescr_t matrix;
  cusparseDnVecDescr_t vector;

  Dense(int rows, int columns, bool isByRows = false) : Stored<T>(isByRows ? columns : rows, isByRows ? rows : columns), isByRows(isByRows) {
    OK(cusparseCreateDnMat(&matrix, rows, columns, this->ld, this->data, typeOf<T>(), isByRows ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL));
    OK(cusparseCreateDnVec(&vector, rows, this->data, typeOf<T>()));
  }
  Plain value() { return this->get().after(isByRows); }
  void become(const Plain &wanted) { this->set(wanted.after(isByRows)); }
};

template <class T> cusparseOperation_t anySparseOperation() { return cusparseOperation_t(below(isComplex<T> ? 3 : 2)); }

template <class T, class Place> void products(cusparseFormat_t format) {
  int m = 2 + below(60), k = 2 + below(60), n = 2 + below(9);
  auto opA = anySparseOperation<T>(), opB = cusparseOperation_t(below(2));
  setContext(format, sizeof(Place), m, n, k, opA, opB);
  Plain plain = scattered<T>(opA ? k : m, opA ? m : k);
  Sparse<T, Place> a(plain, format);
  bool isByRows = below(2);
  Dense<T> x(k, 1), y(m, 1), b(opB ? n : k, opB ? k : n, isByRows), c(m, n, isByRows);
  T alpha = any<T>(), beta = below(2) ? any<T>() : T{};
  if (widen(beta) == 0.0) y.spoil(), c.spoil();
  OK(cusparseSpMV_bufferSize(handle, opA, &alpha, a.descriptor, x.vector, &beta, y.vector, typeOf<T>(), CUSPARSE_SPMV_ALG_DEFAULT, &bufferSize));
  throughGraph(stream, y, [&] { OK(cusparseSpMV(handle, opA, &alpha, a.descriptor, x.vector, &beta, y.vector, typeOf<T>(), CUSPARSE_SPMV_ALG_DEFAULT, buffer)); });
  y.become(widen(alpha) * (plain.after(opA) * x.value()) + widen(beta) * y.value()), y.check("SpMV");
  OK(cusparseSpMM_bufferSize(handle, opA, opB, &alpha, a.descriptor, b.matrix, &beta, c.matrix, typeOf<T>(), CUSPARSE_SPMM_ALG_DEFAULT, &bufferSize));
  OK(cusparseSpMM(handle, opA, opB, &alpha, a.descriptor, b.matrix, &beta, c.matrix, typeOf<T>(), CUSPARSE_SPMM_ALG_DEFAULT, buffer));
  c.become(widen(alpha) * (plain.after(opA) * b.value().after(opB)) + widen(beta) * c.value()), c.check("SpMM");

  Dense<T> whole(plain.rows, plain.columns, below(2));
  OK(cusparseSparseToDense_bufferSize(handle, a.descriptor, whole.matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, &bufferSize));
  OK(cusparseSparseToDense(handle, a.descriptor, whole.matrix, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer)), whole.become(plain), whole.check("SparseToDense", 0);
#ifdef NVIDIA // Its library leaves each line's elements unsorted.
  return;
#endif
  int64_t sizes[3];
  a.erase();
  OK(cusparseDenseToSparse_bufferSize(handle, whole.matrix, a.descriptor, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, &bufferSize));
  OK(cusparseDenseToSparse_analysis(handle, whole.matrix, a.descriptor, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
  OK(cusparseSpMatGetSize(a.descriptor, sizes, sizes + 1, sizes + 2)), OK(sizes[2] - a.nnz);
  OK(cusparseDenseToSparse_convert(handle, whole.matrix, a.descriptor, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer)), a.check("DenseToSparse");
}

template <class T> void triangles(cusparseFormat_t format) {
  int n = 2 + below(150);
  auto op = anySparseOperation<T>();
  auto fill = cusparseFillMode_t(below(2));
  auto diagonal = cusparseDiagType_t(below(2));
  setContext(format, n, op, fill, diagonal);
  Plain plain = scattered<T>(n, n, true), triangle(n, n, [&](int i, int j) { return i == j && diagonal ? 1 : (fill ? i <= j : i >= j) ? plain(i, j) : 0; });
  Sparse<T> a(plain, format);
  OK(cusparseSpMatSetAttribute(a.descriptor, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill)), OK(cusparseSpMatSetAttribute(a.descriptor, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal));
  Dense<T> x(n, 1), y(n, 1), b(n, 3), c(n, 3);
  T alpha = make<T>(2);
  x.become(0.5 * (triangle.after(op) * y.value())), x.upload(), b.become(0.5 * (triangle.after(op) * c.value())), b.upload();
  cudaMemset(y, 0, n * sizeof(T)), cudaMemset(c, 0, n * sizeof(T));
  cusparseSpSVDescr_t one;
  OK(cusparseSpSV_createDescr(&one));
  OK(cusparseSpSV_bufferSize(handle, op, &alpha, a.descriptor, x.vector, y.vector, typeOf<T>(), CUSPARSE_SPSV_ALG_DEFAULT, one, &bufferSize));
  OK(cusparseSpSV_analysis(handle, op, &alpha, a.descriptor, x.vector, y.vector, typeOf<T>(), CUSPARSE_SPSV_ALG_DEFAULT, one, buffer));
  throughGraph(stream, y, [&] { OK(cusparseSpSV_solve(handle, op, &alpha, a.descriptor, x.vector, y.vector, typeOf<T>(), CUSPARSE_SPSV_ALG_DEFAULT, one)); });
  y.check("SpSV", 5), OK(cusparseSpSV_destroyDescr(one));
  cusparseSpSMDescr_t many;
  auto plainly = CUSPARSE_OPERATION_NON_TRANSPOSE;
  OK(cusparseSpSM_createDescr(&many));
  OK(cusparseSpSM_bufferSize(handle, op, plainly, &alpha, a.descriptor, b.matrix, c.matrix, typeOf<T>(), CUSPARSE_SPSM_ALG_DEFAULT, many, &bufferSize));
  OK(cusparseSpSM_analysis(handle, op, plainly, &alpha, a.descriptor, b.matrix, c.matrix, typeOf<T>(), CUSPARSE_SPSM_ALG_DEFAULT, many, buffer));
  OK(cusparseSpSM_solve(handle, op, plainly, &alpha, a.descriptor, b.matrix, c.matrix, typeOf<T>(), CUSPARSE_SPSM_ALG_DEFAULT, many));
  c.check("SpSM", 5), OK(cusparseSpSM_destroyDescr(many));
}

template <class T> void incompleteFactors() {
  int n = 40, position;
  Plain plain = scattered<T>(n, n, true);
  Sparse<T> a(plain, CUSPARSE_FORMAT_CSR, 0);
  std::vector<Number> &lu = plain.values;
  for (int i = 0; i < n; i++)
    for (int k = 0; k < i; k++) {
      lu[i + k * n] /= lu[k + k * n];
      for (int j = k + 1; j < n; j++) lu[i + j * n] -= lu[i + j * n] == 0.0 ? 0 : lu[i + k * n] * lu[k + j * n];
    }
  cusparseMatDescr_t description;
  csrilu02Info_t plan;
  OK(cusparseCreateMatDescr(&description)), OK(cusparseCreateCsrilu02Info(&plan));
  OK(OF_TYPE(cusparse, csrilu02_bufferSize)(handle, n, a.nnz, description, a.values, a.lines, a.places, plan, &position));
  OK(OF_TYPE(cusparse, csrilu02_analysis)(handle, n, a.nnz, description, a.values, a.lines, a.places, plan, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer));
  OK(OF_TYPE(cusparse, csrilu02)(handle, n, a.nnz, description, a.values, a.lines, a.places, plan, CUSPARSE_SOLVE_POLICY_USE_LEVEL, buffer));
  a.values.expected = Triples(plain, 0).values, a.check("csrilu02");
  OK(cusparseXcsrilu02_zeroPivot(handle, plan, &position)), OK(position + 1);
}

template <class T> void otherProducts() {
  auto N = CUSPARSE_OPERATION_NON_TRANSPOSE;
  Plain left = scattered<T>(20, 9), right = scattered<T>(9, 14);
  Sparse<T> a(left, CUSPARSE_FORMAT_CSR, 0), b(right, CUSPARSE_FORMAT_CSR, 0), c(2.0 * (left * right), CUSPARSE_FORMAT_CSR, 0);
  T two = make<T>(2), zero{};
  cusparseSpGEMMDescr_t plan;
  cusparseSpMatDescr_t result;
  c.erase();
  OK(cusparseSpGEMM_createDescr(&plan)), OK(cusparseCreateCsr(&result, 20, 14, 0, c.lines, nullptr, nullptr, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, c.base, typeOf<T>()));
  char *room = static_cast<char *>(buffer);
  for (auto step : {cusparseSpGEMM_workEstimation, cusparseSpGEMM_compute})
    for (void *given : {(char *)nullptr, room += 1 << 22})
      OK(step(handle, N, N, &two, a.descriptor, b.descriptor, &zero, result, typeOf<T>(), CUSPARSE_SPGEMM_DEFAULT, plan, &bufferSize, given));
  OK(cusparseCsrSetPointers(result, c.lines, c.places, c.values));
  OK(cusparseSpGEMM_copy(handle, N, N, &two, a.descriptor, b.descriptor, &zero, result, typeOf<T>(), CUSPARSE_SPGEMM_DEFAULT, plan)), c.check("SpGEMM");

  Dense<T> u(20, 5, true), v(5, 9);
  Plain product = u.value() * v.value();
  OK(cusparseSDDMM_bufferSize(handle, N, N, &two, u.matrix, v.matrix, &two, a.descriptor, typeOf<T>(), CUSPARSE_SDDMM_ALG_DEFAULT, &bufferSize));
  OK(cusparseSDDMM(handle, N, N, &two, u.matrix, v.matrix, &two, a.descriptor, typeOf<T>(), CUSPARSE_SDDMM_ALG_DEFAULT, buffer));
  for (int i = 0; i < a.nnz; i++) a.values[i] = 2.0 * (a.values[i] + product(a.triples.lines[i], a.triples.places[i]));
  a.check("SDDMM");
}

template <class T> void conversions(int m, int n) {
  setContext(m, n);
  Plain plain = scattered<T>(m, n);
  Sparse<T> rows(plain, CUSPARSE_FORMAT_CSR), columns(plain, CUSPARSE_FORMAT_CSC, rows.base), triples(plain, CUSPARSE_FORMAT_COO, rows.base);
  int nnz = rows.nnz;
  columns.erase();
  OK(cusparseCsr2cscEx2_bufferSize(handle, m, n, nnz, rows.values, rows.lines, rows.places, columns.values, columns.lines, columns.places, typeOf<T>(), CUSPARSE_ACTION_NUMERIC,
                                   rows.base, CUSPARSE_CSR2CSC_ALG1, &bufferSize));
  throughGraph(stream, columns.values, [&] {
    OK(cusparseCsr2cscEx2(handle, m, n, nnz, rows.values, rows.lines, rows.places, columns.values, columns.lines, columns.places, typeOf<T>(), CUSPARSE_ACTION_NUMERIC, rows.base,
                          CUSPARSE_CSR2CSC_ALG1, buffer));
  });
  columns.check("Csr2cscEx2");
  cudaMemset(triples.lines, 0, nnz * sizeof(int)), OK(cusparseXcsr2coo(handle, rows.lines, nnz, m, triples.lines, rows.base)), triples.check("csr2coo");
  cudaMemset(rows.lines, 0, (m + 1) * sizeof(int)), OK(cusparseXcoo2csr(handle, triples.lines, nnz, m, rows.lines, rows.base)), rows.check("coo2csr");

  // Sorting the transpose's elements by column gives the matrix's own order.
  Sparse<T> turned(plain.after(1), CUSPARSE_FORMAT_COO, 0), sorted(plain, CUSPARSE_FORMAT_COO, 0);
  std::vector<int> identity(nnz);
  std::iota(identity.begin(), identity.end(), 0);
  Array<int> permutation(identity);
  OK(cusparseXcoosort_bufferSizeExt(handle, m, n, nnz, turned.places, turned.lines, &bufferSize));
  OK(cusparseXcoosortByRow(handle, m, n, nnz, turned.places, turned.lines, permutation, buffer));
  turned.places.expected = sorted.lines.expected, turned.lines.expected = sorted.places.expected, turned.check("coosort");
  cusparseSpVecDescr_t gathered;
  cusparseDnVecDescr_t all;
  sorted.erase();
  OK(cusparseCreateSpVec(&gathered, nnz, nnz, permutation, sorted.values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, typeOf<T>()));
  OK(cusparseCreateDnVec(&all, nnz, turned.values, typeOf<T>())), OK(cusparseGather(handle, all, gathered)), sorted.values.check("Gather", 0);
  T one = make<T>(1), two = make<T>(2);
  OK(cusparseAxpby(handle, &one, gathered, &two, all));
  for (Number &value : turned.values.expected) value *= 3;
  turned.values.check("Axpby");
}

// One level is wide enough for a launch of its own, and a run of narrow ones follows it.
void wideLevel() {
  int wide = 5000, n = wide + 300;
  std::vector<int> offsets{0}, places;
  for (int i = 0; i < n; offsets.push_back(places.size()), i++)
    if (i >= wide) places.push_back(i - 1);
  Array<int> lines(offsets), indices(places);
  Array<float> values(std::vector(places.size(), -1.0));
  Dense<float> x(n, 1), y(n, 1);
  cusparseSpMatDescr_t a;
  cusparseSpSVDescr_t plan;
  auto unit = CUSPARSE_DIAG_TYPE_UNIT;
  auto N = CUSPARSE_OPERATION_NON_TRANSPOSE;
  float one = 1;
  OK(cusparseCreateCsr(&a, n, n, places.size(), lines, indices, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  OK(cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_DIAG_TYPE, &unit, sizeof unit)), OK(cusparseSpSV_createDescr(&plan));
  OK(cusparseSpSV_bufferSize(handle, N, &one, a, x.vector, y.vector, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT, plan, &bufferSize));
  OK(cusparseSpSV_analysis(handle, N, &one, a, x.vector, y.vector, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT, plan, buffer));
  OK(cusparseSpSV_solve(handle, N, &one, a, x.vector, y.vector, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT, plan));
  for (int i = 0; i < n; i++) y[i] = x[i] + (i >= wide ? y[i - 1] : 0);
  y.check("SpSV with a wide level");

  Dense<float> shorter(n - 1, 1);
  SHOW("sizes that differ", cusparseSpMV(handle, N, &one, a, shorter.vector, &one, y.vector, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
  SHOW("types that differ", cusparseSpMV(handle, N, &one, a, x.vector, &one, y.vector, CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
  SHOW("no handle", cusparseSpMV(nullptr, N, &one, a, x.vector, &one, y.vector, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, buffer));
  SHOW("too many elements", cusparseCreateCoo(&a, 2, 2, 5, lines, indices, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  SHOW("negative size", cusparseCreateDnVec(&x.vector, -1, values, CUDA_R_32F));
  SHOW("short leading dimension", cusparseCreateDnMat(&x.matrix, 4, 2, 3, values, CUDA_R_32F, CUSPARSE_ORDER_COL));
}

template <class T> void everything() {
  for (int round = 0; round < 5; round++) {
    for (auto format : {CUSPARSE_FORMAT_CSR, CUSPARSE_FORMAT_COO, CUSPARSE_FORMAT_CSC}) products<T, int>(format), products<T, int64_t>(format);
    triangles<T>(CUSPARSE_FORMAT_CSR), triangles<T>(CUSPARSE_FORMAT_COO), conversions<T>(8 + below(90), 8 + below(90));
  }
  incompleteFactors<T>(), otherProducts<T>();
}

int main(int count, char **arguments) {
  OK(cusparseCreate(&handle)), OK(cudaStreamCreate(&stream)), OK(cusparseSetStream(handle, stream)), OK(cudaMalloc(&buffer, 1 << 24));
  FOR_WANTED_TYPES(everything);
  wideLevel();
  SHOW("failures", failures);
}
