// Times products and transforms through CUDA's libraries, or with -DPEER through OpenBLAS and FFTW.
//
//   libraries SIDE
#include <algorithm>
#include <chrono>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

void require(bool holds, const std::string &what) {
  if (!holds) std::fprintf(stderr, "%s failed\n", what.c_str()), std::exit(1);
}

#ifdef PEER
#include <cblas.h>
#include <fftw3.h>
#include <sched.h>

template <class T> T *upload(const std::vector<T> &values) {
  T *memory = static_cast<T *>(fftw_malloc(values.size() * sizeof(T)));
  return std::copy(values.begin(), values.end(), memory), memory;
}
template <class T> T read(const T *place) { return *place; }
void release(void *memory) { fftw_free(memory); }
void synchronize() {}
void gemm(int n, float *a, float *b, float *c) { cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n); }
void gemm(int n, double *a, double *b, double *c) { cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n); }

#define PLANNER(T, fftw)                                                                                                                  \
  auto plan(std::vector<int> lengths, int batch, bool isReal, int taken, int given, T *input, T *output) {                               \
    cpu_set_t cores;                                                                                                                      \
    sched_getaffinity(0, sizeof cores, &cores), fftw##_init_threads(), fftw##_plan_with_nthreads(CPU_COUNT(&cores)), fftw##_set_timelimit(4); \
    auto *from = reinterpret_cast<fftw##_complex *>(input), *to = reinterpret_cast<fftw##_complex *>(output);                             \
    auto made = isReal ? fftw##_plan_many_dft_r2c(lengths.size(), lengths.data(), batch, input, nullptr, 1, taken, to, nullptr, 1, given, FFTW_MEASURE) \
                       : fftw##_plan_many_dft(lengths.size(), lengths.data(), batch, from, nullptr, 1, taken, to, nullptr, 1, given, -1, FFTW_MEASURE); \
    return [made] { fftw##_execute(made); };                                                                                              \
  }
PLANNER(float, fftwf)
PLANNER(double, fftw)
template <class T> void refill(T *memory, const std::vector<T> &values) { std::copy(values.begin(), values.end(), memory); }
#else
#include <cublas_v2.h>
#include <cufftXt.h>

template <class T> void refill(T *memory, const std::vector<T> &values) { cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyDefault); }
template <class T> T *upload(const std::vector<T> &values) {
  T *memory;
  return cudaMalloc(&memory, values.size() * sizeof(T)), refill(memory, values), memory;
}
template <class T> T read(const T *place) {
  T value;
  return cudaMemcpy(&value, place, sizeof value, cudaMemcpyDefault), value;
}
void release(void *memory) { cudaFree(memory); }
void synchronize() { require(!cudaDeviceSynchronize(), "the device"); }

// The pedantic mode keeps NVIDIA's library off the tensor cores.
cublasHandle_t handle() {
  static cublasHandle_t made;
  if (!made) cublasCreate(&made), cublasSetMathMode(made, CUBLAS_PEDANTIC_MATH);
  return made;
}
template <class T> void gemm(int n, T *a, T *b, T *c) {
  T one = 1, zero = 0;
  if constexpr (sizeof(T) == 4) cublasSgemm(handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, b, n, &zero, c, n);
  else cublasDgemm(handle(), CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, b, n, &zero, c, n);
}
template <class T> auto plan(std::vector<int> lengths, int batch, bool isReal, int, int, T *input, T *output) {
  cufftHandle made;
  cufftType type = sizeof(T) == 4 ? (isReal ? CUFFT_R2C : CUFFT_C2C) : (isReal ? CUFFT_D2Z : CUFFT_Z2Z);
  require(!cufftPlanMany(&made, lengths.size(), lengths.data(), nullptr, 1, 0, nullptr, 1, 0, type, batch), "a plan");
  return [=] { cufftXtExec(made, input, output, CUFFT_FORWARD); };
}
#endif

#include "api/timing.h"

// In samples of at least 20 ms.
template <class Call> void time(const std::string &name, Call call) {
  time_each(1, call);
  report_time(name.c_str(), 6, 0.02 / time_each(1, call).wall + 1, call);
}

template <class T> std::vector<T> input(size_t count) {
  std::vector<T> values(count);
  for (size_t i = 0; i < count; i++) values[i] = int(i * 2654435761u % 17) - 8;
  return values;
}

template <class T> void product(const std::string &name, int n) {
  std::vector<T> values = input<T>(size_t(n) * n);
  T *a = upload(values), *b = upload(values), *c = upload(values), wanted = 0;
  time(name, [&] { gemm(n, a, b, c); });
  for (int k = 0; k < n; k++) wanted += values[n - 1 + size_t(k) * n] * values[k + size_t(n - 2) * n];
  require(read(c + size_t(n - 1) * n - 1) == wanted, name);
  release(a), release(b), release(c);
}

template <class T> void transform(const std::string &name, std::vector<int> lengths, int batch, bool isReal = false) {
  int count = 1, parts = isReal ? 1 : 2;
  for (int length : lengths) count *= length;
  int given = isReal ? count / lengths.back() * (lengths.back() / 2 + 1) : count;
  std::vector<T> values = input<T>(size_t(count) * batch * parts);
  T *from = upload(values), *to = upload(std::vector<T>(size_t(given) * batch * 2));
  auto run = plan(lengths, batch, isReal, count, given, from, to);
  refill(from, values);
  time(name, run);
  double sum = 0;
  for (int i = 0; i < count; i++) sum += values[(size_t(batch - 1) * count + i) * parts];
  require(std::abs(read(to + size_t(batch - 1) * given * 2) - sum) < 1, name);
  release(from), release(to);
}

int main(int, char **arguments) {
  product<float>("Sgemm", std::atoi(arguments[1])), product<double>("Dgemm", std::atoi(arguments[1]));
  // OpenBLAS's threads keep their cores for a while.
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  transform<float>("C2C-1024x1024-lines", {1024}, 1024), transform<float>("C2C-1000x1000-lines", {1000}, 1000);
  transform<float>("C2C-1009x256-lines", {1009}, 256), transform<float>("C2C-1048576", {1 << 20}, 1);
  transform<float>("C2C-1024x1024", {1024, 1024}, 1), transform<float>("C2C-128x128x128", {128, 128, 128}, 1);
  transform<float>("R2C-4096x512-lines", {4096}, 512, true), transform<float>("R2C-2048x2048", {2048, 2048}, 1, true);
  transform<double>("Z2Z-1024x1024-lines", {1024}, 1024), transform<double>("Z2Z-1048576", {1 << 20}, 1);
  transform<double>("Z2Z-1024x1024", {1024, 1024}, 1), transform<double>("D2Z-1048576", {1 << 20}, 1, true);
}
