// Every routine of BLAS against plain loops, with seeded sizes, steps and options.
#include "dense.h"

#define BLAS(name) OF_TYPE(cublas, name)
// The routine that is Hermitian for complex types, and symmetric for real ones.
#define SELF_ADJOINT(real, complex) pick<T>(cublasS##real, cublasD##real, cublasC##complex, cublasZ##complex)

cublasHandle_t handle;
cudaStream_t stream;
bool onDevice;

// A factor, in the place that the pointer mode asks for.
template <class T> struct Factor : Array<T> {
  T onHost;
  Factor(bool isZero = false) : Array<T>(std::vector{isZero ? 0.0 : Number(0.5 + below(8) / 8.0, -0.25)}), onHost(make<T>(value())) {}
  Number value() const { return this->expected[0]; }
  T *place() { return onDevice ? this->data : &onHost; }
  void checkResult(const char *what, Number wanted, double slack = 1) {
    if (!onDevice) cudaMemcpy(this->data, &onHost, sizeof(T), cudaMemcpyHostToDevice);
    (*this)[0] = wanted, this->check(what, slack);
  }
};

template <class T> void level1(int n) {
  using R = Real<T>;
  Stored<T> x(n, 1, 1, anyStep()), y(n, 1, 1, anyStep()), z(n, 1, 1, 1 + below(3));
  setContext(n, x.step, y.step, onDevice);
  Factor<T> alpha, product;
  Factor<R> c, size;
  Factor<int> place;
  OK(SELF_ADJOINT(dot, dotc)(handle, n, x, x.step, y, y.step, product.place()));
  product.checkResult("dotc", (x.get().after(2) * y.get())(0, 0), 10);
  OK(SELF_ADJOINT(dot, dotu)(handle, n, x, x.step, y, y.step, product.place()));
  product.checkResult("dotu", (x.get().after(1) * y.get())(0, 0), 10);

  double sum = 0;
  int most = 0, least = 0;
  auto magnitude = [&](int i) { return R(std::abs(z.at(i, 0).real())) + R(std::abs(z.at(i, 0).imag())); };
  for (int i = 0; i < n; i++) {
    sum += magnitude(i);
    if (!most || magnitude(i) > magnitude(most - 1)) most = i + 1;
    if (!least || magnitude(i) < magnitude(least - 1)) least = i + 1;
  }
  OK(pick<T>(cublasSasum, cublasDasum, cublasScasum, cublasDzasum)(handle, n, z, z.step, size.place())), size.checkResult("asum", sum);
  OK(pick<T>(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax)(handle, n, z, z.step, place.place())), place.checkResult("amax", most);
  OK(pick<T>(cublasIsamin, cublasIdamin, cublasIcamin, cublasIzamin)(handle, n, z, z.step, place.place())), place.checkResult("amin", least);
  for (double scale : {1.0, sizeof(R) == 4 ? 0x1p100 : 0x1p900}) {
    double norm = scale * std::sqrt((z.get().after(2) * z.get())(0, 0).real());
    z.set(scale * z.get()), z.upload();
    OK(pick<T>(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2)(handle, n, z, z.step, size.place())), size.checkResult("nrm2", norm);
  }

  OK(BLAS(axpy)(handle, n, alpha.place(), x, x.step, y, y.step)), y.set(alpha.value() * x.get() + y.get()), y.check("axpy");
  OK(BLAS(copy)(handle, n, x, x.step, z, z.step)), z.set(x.get()), z.check("copy", 0);
  OK(BLAS(scal)(handle, n, alpha.place(), z, z.step)), z.set(alpha.value() * z.get()), z.check("scal");
  OK(pick<T>(cublasSscal, cublasDscal, cublasCsscal, cublasZdscal)(handle, n, c.place(), z, z.step)), z.set(c.value() * z.get()), z.check("real scal");
  Plain a = x.get(), b = y.get();
  OK(BLAS(swap)(handle, n, x, x.step, y, y.step)), x.set(b), y.set(a), x.check("swap", 0), y.check("swap", 0);
  OK(BLAS(rot)(handle, n, y, y.step, x, x.step, c.place(), alpha.place()));
  y.set(c.value() * a + alpha.value() * b), x.set(c.value() * b + -conj(alpha.value()) * a), x.check("rot"), y.check("rot");
}

// Each rotation must clear the second of the two numbers from which it was made.
template <class T> void rotations() {
  Stored<T> pair(2, 1);
  Factor<T> a, b, s;
  Factor<Real<T>> c;
  pair[0] = a.value(), pair[1] = b.value(), pair.upload();
  OK(BLAS(rotg)(handle, a.place(), b.place(), c.place(), s.place()));
  OK(BLAS(rot)(handle, 1, pair, 1, pair + 1, 1, c.place(), s.place()));
  pair[0] *= std::hypot(abs(pair[0]), abs(pair[1])) / abs(pair[0]), pair[1] = 0, pair.check("rotg"), a.checkResult("rotg", pair[0]);
  if constexpr (!isComplex<T>)
    for (T weight : {T(0.01), T(9), T(1e-9)}) {
      std::vector<T> host{weight, 2, 0.75, -0.5, 0, 0, 0, 0, 0};
      Array<T> device(host);
      T *at = onDevice ? device.data : host.data();
      pair[0] = 0.75, pair[1] = -0.5, pair.upload();
      OK(pick<T>(cublasSrotmg, cublasDrotmg)(handle, at, at + 1, at + 2, at + 3, at + 4));
      OK(pick<T>(cublasSrotm, cublasDrotm)(handle, 1, pair, 1, pair + 1, 1, at + 4));
      Number x = onDevice ? device.download()[2] : host[2], d = onDevice ? device.download()[0] : host[0];
      pair[0] = x, pair[1] = 0, pair.check("rotmg");
      expect(abs(d * x * x - (weight * 0.5625 + 0.5)) < 1e-5, "rotmg keeps the norm");
    }
}

enum Storage { Whole, Banded, Packed };
enum Kind { Triangular, Symmetric, Hermitian };

// One triangle of a matrix that is well conditioned, in any of the ways to store it.
template <class T> struct Triangle : Array<T> {
  Storage storage;
  cublasFillMode_t fill = cublasFillMode_t(below(2));
  cublasDiagType_t diagonal = cublasDiagType_t(below(2));
  int n, k, ld;

  Triangle(Storage storage, int n) : Array<T>((n + 9) * n), storage(storage), n(n), k(storage == Banded ? below(6) : n), ld(k + 2) {
    for (Number &value : this->expected) value /= std::sqrt(n) * 2;
    for (int i = 0; i < n; i++) at(i, i) += 1.5;
    this->upload();
  }
  bool has(int i, int j) const { return (fill ? i <= j : i >= j) && std::abs(i - j) <= k; }
  Number &at(int i, int j) { return (*this)[storage == Whole ? i + j * ld : storage == Banded ? (fill ? k : 0) + i - j + j * ld : i + (fill ? j * (j + 1) : j * (2 * n - j - 1)) / 2]; }
  Plain get(Kind kind) {
    return {n, n, [&](int i, int j) -> Number {
              if (i == j) return kind == Hermitian ? at(i, j).real() : kind == Triangular && diagonal ? 1 : at(i, j);
              return has(i, j) ? at(i, j) : kind == Triangular || !has(j, i) ? 0 : kind == Hermitian ? conj(at(j, i)) : at(j, i);
            }};
  }
  void set(const Plain &values) {
    for (int i = 0; i < n * n; i++)
      if (has(i % n, i / n)) at(i % n, i / n) = values(i % n, i / n);
  }
};

template <class T> void general2(int m, int n) {
  auto trans = anyOperation();
  int kl = below(4), ku = below(4), rows = trans ? n : m, columns = trans ? m : n;
  Stored<T> a(m, n, 3), band(kl + ku + 1, n), x(columns, 1, 3, 1 + below(2)), y(rows, 1, 3, 1 + below(2)), u(columns, 1, 1, anyStep()), v(rows, 1, 1, anyStep());
  Factor<T> alpha, beta(below(3) == 0);
  setContext(m, n, trans, u.step, v.step, onDevice);
  if (beta.value() == 0.0) v.spoil();
  auto result = [&](Plain matrix, Plain given, Plain old) { return alpha.value() * (matrix.after(trans) * given) + beta.value() * old; };
  OK(BLAS(gemv)(handle, trans, m, n, alpha.place(), a, a.ld, u, u.step, beta.place(), v, v.step));
  v.set(result(a.get(), u.get(), v.get())), v.check("gemv");
  OK(BLAS(gbmv)(handle, trans, m, n, kl, ku, alpha.place(), band, band.ld, u, u.step, beta.place(), v, v.step));
  v.set(result({m, n, [&](int i, int j) { return i - j > kl || j - i > ku ? 0 : band.at(ku + i - j, j); }}, u.get(), v.get())), v.check("gbmv");
  OK(BLAS(gemvBatched)(handle, trans, m, n, alpha.place(), a.list(), a.ld, x.list(), x.step, beta.place(), y.list(), y.step, 3));
  OK(BLAS(gemvStridedBatched)(handle, trans, m, n, alpha.place(), a, a.ld, a.stride, x, x.step, x.stride, beta.place(), y, y.step, y.stride, 3));
  for (int i = 0; i < 6; i++) y.set(result(a.get(i % 3), x.get(i % 3), y.get(i % 3)), i % 3);
  y.check("batched gemv");
  Stored<T> &down = trans ? u : v, &across = trans ? v : u;
  OK(SELF_ADJOINT(ger, geru)(handle, m, n, alpha.place(), down, down.step, across, across.step, a, a.ld));
  OK(SELF_ADJOINT(ger, gerc)(handle, m, n, alpha.place(), down, down.step, across, across.step, a, a.ld));
  a.set(a.get() + alpha.value() * (down.get() * (across.get().after(1) + across.get().after(2)))), a.check("ger");
}

template <class T> void triangles2(Storage storage, int n) {
  Triangle<T> a(storage, n);
  Stored<T> x(n, 1, 1, anyStep()), y(n, 1, 1, anyStep());
  Factor<T> alpha, beta;
  Factor<Real<T>> gamma;
  auto trans = anyOperation();
  setContext(storage, n, a.k, a.fill, a.diagonal, trans, x.step, onDevice);
  auto triangular = [&](auto whole, auto banded, auto packed) {
    OK(storage == Whole    ? whole(handle, a.fill, trans, a.diagonal, n, a, a.ld, x, x.step)
       : storage == Banded ? banded(handle, a.fill, trans, a.diagonal, n, a.k, a, a.ld, x, x.step)
                           : packed(handle, a.fill, trans, a.diagonal, n, a, x, x.step));
  };
  Plain original = x.get();
  triangular(BLAS(trmv), BLAS(tbmv), BLAS(tpmv)), x.set(a.get(Triangular).after(trans) * original), x.check("trmv");
  triangular(BLAS(trsv), BLAS(tbsv), BLAS(tpsv)), x.set(original), x.check("trsv");

  OK(storage == Whole    ? SELF_ADJOINT(symv, hemv)(handle, a.fill, n, alpha.place(), a, a.ld, x, x.step, beta.place(), y, y.step)
     : storage == Banded ? SELF_ADJOINT(sbmv, hbmv)(handle, a.fill, n, a.k, alpha.place(), a, a.ld, x, x.step, beta.place(), y, y.step)
                         : SELF_ADJOINT(spmv, hpmv)(handle, a.fill, n, alpha.place(), a, x, x.step, beta.place(), y, y.step));
  y.set(alpha.value() * (a.get(Hermitian) * x.get()) + beta.value() * y.get()), y.check("hemv");
  if (storage == Banded) return;
  OK(storage == Whole ? SELF_ADJOINT(syr, her)(handle, a.fill, n, gamma.place(), x, x.step, a, a.ld) : SELF_ADJOINT(spr, hpr)(handle, a.fill, n, gamma.place(), x, x.step, a));
  a.set(a.get(Hermitian) + gamma.value() * (x.get() * x.get().after(2))), a.check("her");
  OK(storage == Whole ? SELF_ADJOINT(syr2, her2)(handle, a.fill, n, alpha.place(), x, x.step, y, y.step, a, a.ld)
                      : SELF_ADJOINT(spr2, hpr2)(handle, a.fill, n, alpha.place(), x, x.step, y, y.step, a));
  Plain outer = alpha.value() * (x.get() * y.get().after(2));
  a.set(a.get(Hermitian) + outer + outer.after(2)), a.check("her2");
  if (storage == Packed) return;
  OK(BLAS(syr)(handle, a.fill, n, alpha.place(), x, x.step, a, a.ld)), OK(BLAS(syr2)(handle, a.fill, n, alpha.place(), x, x.step, y, y.step, a, a.ld));
  a.set(a.get(Symmetric) + alpha.value() * (x.get() * (x.get() + y.get()).after(1) + y.get() * x.get().after(1))), a.check("syr");
  OK(BLAS(symv)(handle, a.fill, n, alpha.place(), a, a.ld, x, x.step, beta.place(), y, y.step));
  y.set(alpha.value() * (a.get(Symmetric) * x.get()) + beta.value() * y.get()), y.check("symv");
}

template <class T> void general3(int m, int n, int k, int count) {
  auto transa = anyOperation(), transb = anyOperation();
  Stored<T> a(transa ? k : m, transa ? m : k, count), b(transb ? n : k, transb ? k : n, count), c(m, n, count);
  Factor<T> alpha(below(8) == 0), beta(below(3) == 0);
  setContext(m, n, k, count, transa, transb, onDevice, alpha.value() == 0.0, beta.value() == 0.0);
  if (beta.value() == 0.0) c.spoil();
  auto check = [&](const char *what, int members) {
    for (int i = 0; i < members; i++) c.set(alpha.value() * (a.get(i).after(transa) * b.get(i).after(transb)) + beta.value() * c.get(i), i);
    c.check(what);
  };
  throughGraph(stream, c, [&] { OK(BLAS(gemm)(handle, transa, transb, m, n, k, alpha.place(), a, a.ld, b, b.ld, beta.place(), c, c.ld)); });
  check("gemm", 1);
  if (count == 1) return;
  OK(BLAS(gemmStridedBatched)(handle, transa, transb, m, n, k, alpha.place(), a, a.ld, a.stride, b, b.ld, b.stride, beta.place(), c, c.ld, c.stride, count));
  check("gemmStridedBatched", count);
  OK(BLAS(gemmBatched)(handle, transa, transb, m, n, k, alpha.place(), a.list(), a.ld, b.list(), b.ld, beta.place(), c.list(), c.ld, count));
  check("gemmBatched", count);
  Stored<T> left(transa ? n : m, transa ? m : n), x(m, 1, 1, anyStep());
  OK(BLAS(geam)(handle, transa, CUBLAS_OP_N, m, n, alpha.place(), left, left.ld, beta.place(), c, c.ld, c, c.ld));
  c.set(alpha.value() * left.get().after(transa) + beta.value() * c.get()), c.check("geam");
  OK(BLAS(dgmm)(handle, CUBLAS_SIDE_LEFT, m, n, c, c.ld, x, x.step, c, c.ld));
  c.set({m, n, [&](int i, int j) { return x.at(i, 0) * c.at(i, j); }}), c.check("dgmm");
}

template <class T> void triangles3(int n, int other) {
  auto side = cublasSideMode_t(below(2));
  auto trans = anyOperation();
  int rows = side ? other : n, columns = side ? n : other;
  Triangle<T> a(Whole, n);
  Stored<T> b(rows, columns), c(rows, columns), u(trans ? other : n, trans ? n : other), v(u.rows, u.columns);
  Factor<T> alpha, beta;
  Factor<Real<T>> gamma;
  setContext(n, other, side, a.fill, a.diagonal, trans, onDevice);
  auto applied = [&](const Plain &matrix, const Plain &to) { return alpha.value() * (side ? to * matrix : matrix * to); };
  OK(BLAS(symm)(handle, side, a.fill, rows, columns, alpha.place(), a, a.ld, b, b.ld, beta.place(), c, c.ld));
  c.set(applied(a.get(Symmetric), b.get()) + beta.value() * c.get()), c.check("symm");
  OK(SELF_ADJOINT(symm, hemm)(handle, side, a.fill, rows, columns, alpha.place(), a, a.ld, b, b.ld, beta.place(), c, c.ld));
  c.set(applied(a.get(Hermitian), b.get()) + beta.value() * c.get()), c.check("hemm");
  Plain original = b.get(), product = applied(a.get(Triangular).after(trans), original);
  for (Stored<T> *result : {&c, &b})
    OK(BLAS(trmm)(handle, side, a.fill, trans, a.diagonal, rows, columns, alpha.place(), a, a.ld, b, b.ld, *result, b.ld)), result->set(product), result->check("trmm");
  OK(BLAS(trsm)(handle, side, a.fill, trans, a.diagonal, rows, columns, alpha.place(), a, a.ld, b, b.ld));
  b.set(alpha.value() * alpha.value() * original), b.check("trsm");
  T **list;
  cudaMalloc(&list, sizeof list), cudaMemcpy(list, &a.data, sizeof list, cudaMemcpyHostToDevice);
  OK(BLAS(trsmBatched)(handle, side, a.fill, trans, a.diagonal, rows, columns, alpha.place(), list, a.ld, c.list(), c.ld, 1));
  c.set(b.get()), c.check("trsmBatched");

  for (int mirror : {1, 2}) {
    auto how = cublasOperation_t(trans ? mirror : 0);
    Plain left = u.get().after(how), right = v.get().after(how), cross = alpha.value() * (left * right.after(mirror));
    if (mirror == 1) {
      OK(BLAS(syrk)(handle, a.fill, how, n, other, alpha.place(), u, u.ld, beta.place(), a, a.ld));
      a.set(alpha.value() * (left * left.after(1)) + beta.value() * a.get(Symmetric)), a.check("syrk");
      OK(BLAS(syr2k)(handle, a.fill, how, n, other, alpha.place(), u, u.ld, v, v.ld, beta.place(), a, a.ld));
      a.set(cross + cross.after(1) + beta.value() * a.get(Symmetric)), a.check("syr2k");
    } else {
      OK(SELF_ADJOINT(syrk, herk)(handle, a.fill, how, n, other, gamma.place(), u, u.ld, gamma.place(), a, a.ld));
      a.set(gamma.value() * (left * left.after(2) + a.get(Hermitian))), a.check("herk");
      OK(SELF_ADJOINT(syr2k, her2k)(handle, a.fill, how, n, other, alpha.place(), u, u.ld, v, v.ld, gamma.place(), a, a.ld));
      a.set(cross + cross.after(2) + gamma.value() * a.get(Hermitian)), a.check("her2k");
    }
  }
}

template <class T> void factors(int n) {
  constexpr int count = 3;
  auto trans = anyOperation();
  setContext(n, trans);
  Stored<T> a(n, n, count), x(n, 2, count), b(n, 2, count), inverse(n, n, count), tall(n + 3, n, count), tallB(n + 3, 2, count);
  Array<int> pivots(n * count), info(count);
  std::vector<Plain> originals;
  for (int i = 0; i < count; i++) {
    // The large elements lie off the diagonal, so the pivots must find them.
    for (int j = 0; j < n; j++) a.at((j + 1) % n, j, i) += n + 2.0, tall.at(j, j, i) += n + 2.0;
    originals.push_back(a.get(i)), b.set(a.get(i).after(trans) * x.get(i), i), tallB.set(tall.get(i) * x.get(i), i), info[i] = 0;
  }
  a.upload(), b.upload(), tall.upload(), tallB.upload();
  int argument = 1;
  OK(BLAS(getrfBatched)(handle, n, a.list(), a.ld, pivots, info, count)), info.check("getrf");
  for (int i = 0; i < n * count; i++) pivots[i] = std::min(i % n + 2, n);
  pivots.check("pivots");
  OK(BLAS(getrsBatched)(handle, trans, n, 2, a.list(), a.ld, pivots, b.list(), b.ld, &argument, count)), OK(argument);
  OK(BLAS(getriBatched)(handle, n, a.list(), a.ld, pivots, inverse.list(), inverse.ld, info, count)), info.check("getri");
  OK(BLAS(gelsBatched)(handle, CUBLAS_OP_N, n + 3, n, 2, tall.list(), tall.ld, tallB.list(), tallB.ld, &argument, info, count)), info.check("gels");
  inverse.expected = inverse.download(), tallB.expected = tallB.download();
  for (int i = 0; i < count; i++) {
    b.set(x.get(i), i), tallB.set(x.get(i), i, [&](int row, int) { return row < n; });
    Plain product = originals[i] * inverse.get(i);
    for (int j = 0; j < n * n; j++) expect(abs(product(j % n, j / n) - double(j % n == j / n)) < 1e-5, "getri");
  }
  b.check("getrs"), tallB.check("gels", 5);
}

template <class T> void everything() {
  for (bool mode : {false, true}) {
    OK(cublasSetPointerMode(handle, cublasPointerMode_t(onDevice = mode)));
    for (int n : {0, 1, 70, 9000}) level1<T>(n);
    rotations<T>();
    for (int round = 0; round < 6; round++) {
      general2<T>(1 + below(90), 1 + below(90)), general3<T>(1 + below(80), 1 + below(80), 1 + below(40), 2 + below(2));
      for (Storage storage : {Whole, Banded, Packed}) triangles2<T>(storage, 1 + below(100));
      triangles3<T>(1 + below(100), 1 + below(20));
    }
  }
  general3<T>(0, 3, 3, 1), general3<T>(3, 0, 3, 1), general3<T>(5, 4, 0, 1), general3<T>(700, 1, 600, 1), general3<T>(1, 70, 600, 1), triangles3<T>(270, 3);
  for (int round = 0; round < 4; round++) general3<T>(256, 128, 24, 1 + round % 2);
  OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
  for (int n : {1, 5, 70}) factors<T>(n);
}

template <class In, class Out, class Scale> void mixed(cublasComputeType_t compute, int m, int n, int k) {
  auto transa = cublasOperation_t(std::is_integral_v<In> || below(2)), transb = cublasOperation_t(!std::is_integral_v<In> && below(2));
  Stored<In> a(transa ? k : m, transa ? m : k, 2), b(transb ? n : k, transb ? k : n, 2);
  Stored<Out> c(m, n, 2);
  Scale alpha = make<Scale>(2), beta = make<Scale>(-1);
  setContext(sizeof(In), compute, m, n, k, transa, transb);
  OK(cublasGemmStridedBatchedEx(handle, transa, transb, m, n, k, &alpha, a, typeOf<In>(), a.ld, a.stride, b, typeOf<In>(), b.ld, b.stride, &beta, c, typeOf<Out>(), c.ld,
                                c.stride, 2, compute, CUBLAS_GEMM_DEFAULT));
  for (int i = 0; i < 2; i++) c.set(2.0 * (a.get(i).after(transa) * b.get(i).after(transb)) + -1.0 * c.get(i), i);
  c.check("GemmStridedBatchedEx", compute == CUBLAS_COMPUTE_16F ? 8 : 1);
}

void mixedTypes() {
  OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
  for (auto [m, n, k] : {std::tuple{36, 20, 44}, {8, 4, 2500}, {600, 1, 12}}) {
    mixed<__half, __half, __half>(CUBLAS_COMPUTE_16F, m, n, k), mixed<__half, __half, float>(CUBLAS_COMPUTE_32F, m, n, k);
    mixed<__half, float, float>(CUBLAS_COMPUTE_32F, m, n, k), mixed<__nv_bfloat16, __nv_bfloat16, float>(CUBLAS_COMPUTE_32F, m, n, k);
    mixed<int8_t, int, int>(CUBLAS_COMPUTE_32I, m, n, k), mixed<int8_t, float, float>(CUBLAS_COMPUTE_32F, m, n, k);
  }
  Stored<__half> x(100, 1), result(1, 1);
  OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  OK(cublasDotEx(handle, 100, x, CUDA_R_16F, 1, x, CUDA_R_16F, 1, result, CUDA_R_16F, CUDA_R_32F));
  result.set(x.get().after(1) * x.get()), result.check("DotEx");
}

void statuses() {
  Stored<float> a(4, 4), c(4, 4);
  float one = 1, zero = 0, result = 7;
  int place = 7, *info;
  const auto N = CUBLAS_OP_N;
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
  SHOW("no handle", cublasSgemm(nullptr, N, N, 4, 4, 4, &one, a, 8, a, 8, &one, c, 8));
  SHOW("negative size", cublasSgemm(handle, N, N, -1, 4, 4, &one, a, 8, a, 8, &one, c, 8));
  SHOW("short leading dimension", cublasSgemm(handle, N, N, 4, 4, 4, &one, a, 3, a, 8, &one, c, 8));
  SHOW("no leading dimension for no rows", cublasSgemm(handle, N, N, 0, 4, 4, &one, a, 0, a, 8, &one, c, 8));
  SHOW("unknown operation", cublasSgemm(handle, cublasOperation_t(3), N, 4, 4, 4, &one, a, 8, a, 8, &one, c, 8));
  SHOW("no alpha", cublasSgemm(handle, N, N, 4, 4, 4, nullptr, a, 8, a, 8, &one, c, 8));
  SHOW("negative batch", cublasSgemmStridedBatched(handle, N, N, 4, 4, 4, &one, a, 8, 0, a, 8, 0, &one, c, 8, 0, -1));
  
  SHOW("whole triangle", cublasStrsv(handle, CUBLAS_FILL_MODE_FULL, N, CUBLAS_DIAG_UNIT, 4, a, 8, c, 1));
  SHOW("narrow band", cublasSgbmv(handle, N, 4, 4, 1, 1, &one, a, 2, a, 1, &one, c, 1));
  SHOW("transposed in place", cublasSgeam(handle, CUBLAS_OP_T, N, 4, 4, &one, c, 8, &one, a, 8, c, 8));
  SHOW("types that differ", cublasGemmEx(handle, N, N, 4, 4, 4, &one, a, CUDA_R_16F, 8, a, CUDA_R_32F, 8, &one, c, CUDA_R_32F, 8, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  SHOW("vector of no step", cublasSetVector(4, 4, &one, 0, c, 1));
  SHOW("negative count", cublasSaxpy(handle, -1, &one, a, 1, c, 1));
  SHOW("negative step in scal", cublasSscal(handle, 4, &zero, c, -1));
  SHOW("empty gemv", cublasSgemv(handle, N, 4, 0, &one, a, 8, a, 1, &zero, c, 1));
  c.check("after the refusals", 0);
  cublasSasum(handle, 4, a, -1, &result), SHOW("asum backwards", result);
  cublasIsamax(handle, 4, a, -1, &place), SHOW("amax backwards", place);
  c.spoil(), cublasSscal(handle, 4, &zero, c, 1), SHOW("scal by zero keeps NaN", std::isnan(c.download()[0].real()));
  a.spoil(), c.set({4, 4, [](int, int) { return 1; }}), c.upload();
  cublasSgemm(handle, N, N, 4, 4, 4, &zero, a, 8, a, 8, &one, c, 8), cublasSaxpy(handle, 4, &zero, a, 1, c, 1), c.check("alpha of zero over NaNs");
  cudaMallocManaged(&info, sizeof *info), cublasSgetrfBatched(handle, 4, c.list(), 8, nullptr, info, 1), cudaDeviceSynchronize(), SHOW("singular", *info);
}

// Large enough for the widest tiles.
void largeProduct() {
  int n = 2048, k = 16;
  Array<float> a(n * k), b(k * n), c(n * n);
  float alpha = 2, beta = -1;
  OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
  OK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, k, &alpha, a, n, b, k, &beta, c, n));
  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++) {
      double sum = 0;
      for (int level = 0; level < k; level++) sum += a[i + level * n].real() * b[level + j * k].real();
      c[i + j * n] = 2 * sum - c[i + j * n].real();
    }
  c.check("large gemm");
}

int main(int count, char **arguments) {
  OK(cublasCreate(&handle)), OK(cudaStreamCreate(&stream)), OK(cublasSetStream(handle, stream));
  FOR_WANTED_TYPES(everything);
  if (wants(count, arguments, 'S')) mixedTypes(), largeProduct();
  statuses();
  OK(cudaGetLastError()), OK(cublasDestroy(handle));
  SHOW("failures", failures);
}
