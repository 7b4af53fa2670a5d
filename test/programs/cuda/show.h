// What these programs share. Their expected text is that of nvcc 13.0 on an H200.
#pragma once
#include <cstdio>
#include <cstdlib>

#define MUST(...) \
  do \
    if (int code = (__VA_ARGS__)) printf("line %d: error %d\n", __LINE__, code), exit(1); \
  while (0)
#define SHOW(...) printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__))

template <class T> T *zeros(int count) {
  T *device;
  MUST(cudaMalloc(&device, count * sizeof(T)));
  MUST(cudaMemset(device, 0, count * sizeof(T)));
  return device;
}

template <class T> void show(const char *name, const T *device, int count) {
  MUST(cudaDeviceSynchronize());
  printf("%s:", name);
  for (int i = 0; i < count; i++) {
    T value;
    MUST(cudaMemcpy(&value, device + i, sizeof value, cudaMemcpyDeviceToHost));
    printf(" %.10g", double(value));
  }
  printf("\n");
}
