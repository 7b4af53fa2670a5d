// Checks that name their line and carry on, so that one run shows every failure.
#pragma once
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <vector>

inline int failures;

#define CHECK(...) \
  ((__VA_ARGS__) ? (void)0 : (failures++, (void)fprintf(stderr, "line %d: %s\n", __LINE__, #__VA_ARGS__)))
#define FAILS(code, ...) expect(code, __VA_ARGS__, __LINE__)
#define OK(...) FAILS(hipSuccess, __VA_ARGS__)
// A launch has no value, and leaves its error behind.
#define LAUNCH(code, ...) (hipGetLastError(), __VA_ARGS__, FAILS(code, hipGetLastError()))

inline void expect(hipError_t wanted, hipError_t got, int line) {
  if (got == wanted) return;
  failures++;
  fprintf(stderr, "line %d: %s, not %s\n", line, hipGetErrorName(got), hipGetErrorName(wanted));
}

template <class T> T *upload(const std::vector<T> &host) {
  T *device;
  OK(hipMalloc(&device, host.size() * sizeof(T)));
  OK(hipMemcpy(device, host.data(), host.size() * sizeof(T), hipMemcpyHostToDevice));
  return device;
}

template <class T> T *zeros(size_t count) { return upload(std::vector<T>(count)); }

template <class T> bool holds(const T *device, const std::vector<T> &wanted) {
  std::vector<T> host(wanted.size());
  OK(hipMemcpy(host.data(), device, host.size() * sizeof(T), hipMemcpyDeviceToHost));
  for (size_t i = 0; i < host.size(); i++)
    if (host[i] != wanted[i]) {
      fprintf(stderr, "element %zu is %g, not %g\n", i, (double)host[i], (double)wanted[i]);
      return false;
    }
  return true;
}
