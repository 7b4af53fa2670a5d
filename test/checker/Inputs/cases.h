// Each case is a small program with one fault, and runs alone when its name is the argument.
// With -DFIXED, each is mended.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#ifdef FIXED
#define WRONG(faulty, fixed) fixed
#else
#define WRONG(faulty, fixed) faulty
#endif

static std::map<std::string, void (*)()> cases;

#define CASE(name)                                                                                 \
  namespace name {                                                                                 \
  void run();                                                                                      \
  static auto listed = cases[#name] = run;                                                         \
  }                                                                                                \
  namespace name

template <class T = int> T *unwritten(size_t count) {
  T *pointer;
  cudaMalloc(&pointer, count * sizeof(T));
  return pointer;
}

// Holds 1, 2, 3 and so on.
template <class T = int> T *numbers(size_t count) {
  std::vector<T> host(count);
  for (size_t i = 0; i < count; i++) host[i] = T(i + 1);
  T *pointer = unwritten<T>(count);
  cudaMemcpy(pointer, host.data(), count * sizeof(T), cudaMemcpyHostToDevice);
  return pointer;
}

int main(int, char **arguments) {
  cases.at(arguments[1])();
  cudaDeviceSynchronize();
}
