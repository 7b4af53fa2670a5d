// Seeded arrays on the device, each beside what a plain reference expects it to hold.
//
// These programs build with `nvcc -DNVIDIA` too. Each .expected file is what NVIDIA's library printed.
#pragma once

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <string>
#include <tuple>
#include <vector>

using Number = std::complex<double>;

template <class T> constexpr bool isComplex = std::is_same_v<T, float2> || std::is_same_v<T, double2>;
template <class T> using Real = std::conditional_t<std::is_same_v<T, float2>, float, std::conditional_t<std::is_same_v<T, double2>, double, T>>;

template <class T> T make(Number value) {
  if constexpr (isComplex<T>) return {Real<T>(value.real()), Real<T>(value.imag())};
  else if constexpr (std::is_arithmetic_v<T>) return T(value.real());
  else return T(float(value.real()));
}
template <class T> Number widen(T value) {
  if constexpr (isComplex<T>) return {value.x, value.y};
  else if constexpr (std::is_arithmetic_v<T>) return double(value);
  else return float(value);
}

template <class T> cudaDataType typeOf() {
  return std::get<std::pair<T *, cudaDataType>>(
             std::tuple{std::pair{(float *)0, CUDA_R_32F}, std::pair{(double *)0, CUDA_R_64F}, std::pair{(float2 *)0, CUDA_C_32F},
                        std::pair{(double2 *)0, CUDA_C_64F}, std::pair{(__half *)0, CUDA_R_16F}, std::pair{(__nv_bfloat16 *)0, CUDA_R_16BF},
                        std::pair{(int8_t *)0, CUDA_R_8I}, std::pair{(int *)0, CUDA_R_32I}}).second;
}

// Of the functions for float, double and their complex kin, the one for T.
template <class T, class... Functions> auto pick(Functions... functions) {
  return std::get<2 * isComplex<T> + (sizeof(Real<T>) == 8)>(std::tuple(functions...));
}
#define OF_TYPE(prefix, name) pick<T>(prefix##S##name, prefix##D##name, prefix##C##name, prefix##Z##name)

inline std::mt19937 engine(2024);
inline int below(int limit) { return engine() % limit; }
template <class T> T any() {
  if constexpr (std::is_integral_v<T>) return T(below(256) - 128);
  else return make<T>({below(2001) / 1000.0 - 1, below(2001) / 1000.0 - 1});
}

inline int failures = std::setvbuf(stdout, nullptr, _IOLBF, 0);
inline std::string context;
inline void expect(bool holds, const std::string &what) {
  if (!holds && failures++ < 30) std::printf("WRONG: %s %s\n", what.c_str(), context.c_str());
}
#define OK(...) expect((__VA_ARGS__) == 0, #__VA_ARGS__)
#define SHOW(what, ...) std::printf("%s: %d\n", what, int(__VA_ARGS__))

template <class... Values> void setContext(Values... values) {
  context.clear();
  ((context += std::to_string(long(values)) + " "), ...);
}

template <class T> double toleranceOf() {
  return std::is_integral_v<T> ? 0 : std::is_same_v<T, __nv_bfloat16> ? 2e-2 : sizeof(T) == 2 ? 4e-3 : sizeof(Real<T>) == 4 ? 2e-5 : 1e-13;
}

template <class T> struct Array {
  std::vector<Number> expected;
  T *data;

  explicit Array(size_t size) : expected(size) {
    cudaMalloc(&data, (size + 1) * sizeof(T));
    for (Number &value : expected) value = widen(any<T>());
    upload();
  }
  template <class Given> explicit Array(const std::vector<Given> &values) : Array(values.size()) {
    for (size_t i = 0; i < values.size(); i++) expected[i] = values[i];
    upload();
  }
  Array(const Array &) = delete;
  ~Array() { cudaFree(data); }

  operator T *() const { return data; }
  Number &operator[](size_t i) { return expected.at(i); }

  void upload() {
    std::vector<T> values;
    for (Number &value : expected) values.push_back(make<T>(value)), value = widen(values.back());
    cudaMemcpy(data, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
    cudaDeviceSynchronize();
  }
  std::vector<Number> download() const {
    std::vector<T> values(expected.size());
    OK(cudaDeviceSynchronize());
    cudaMemcpy(values.data(), data, values.size() * sizeof(T), cudaMemcpyDeviceToHost);
    std::vector<Number> found;
    for (T value : values) found.push_back(widen(value));
    return found;
  }
  // Every element counts, so that a write to padding shows. Afterwards it expects what it found.
  void check(const std::string &what, double slack = 1) {
    std::vector<Number> found = download();
    double scale = 1;
    for (Number value : expected) scale = std::fmax(scale, std::abs(value));
    for (size_t i = 0; i < found.size(); i++)
      if (std::isnan(expected[i].real()) ? !std::isnan(found[i].real()) : !(std::abs(found[i] - expected[i]) <= toleranceOf<T>() * scale * slack)) {
        expect(false, what + " at " + std::to_string(i) + " of " + std::to_string(sizeof(T)) + " bytes: " + std::to_string(found[i].real()) + " for " + std::to_string(expected[i].real()));
        break;
      }
    expected = found;
  }
};

// The drivers take seconds to build each type's kernels, so a run may name the types that it wants.
inline bool wants(int count, char **arguments, char letter) { return count < 2 || std::strchr(arguments[1], letter); }
#define FOR_WANTED_TYPES(test)                                                                                                            \
  if (wants(count, arguments, 'S')) test<float>();                                                                                        \
  if (wants(count, arguments, 'D')) test<double>();                                                                                       \
  if (wants(count, arguments, 'C')) test<float2>();                                                                                       \
  if (wants(count, arguments, 'Z')) test<double2>()

// Captures what `queue` puts on the stream, checks that none of it has run, and runs it.
template <class T, class Queue> void throughGraph(cudaStream_t stream, Array<T> &output, Queue queue) {
#ifdef NVIDIA // Its library cannot capture every call.
  return void(queue());
#endif
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  std::vector<Number> before = output.download();
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  queue();
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  OK(std::memcmp(before.data(), output.download().data(), before.size() * sizeof(Number)));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaStreamSynchronize(stream));
  cudaGraphExecDestroy(executable), cudaGraphDestroy(graph);
}
