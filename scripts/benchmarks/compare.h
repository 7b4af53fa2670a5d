// Times a kernel that uses a construct beside one that is written to do without it.
#pragma once
#include "api/hip.h"

#include <algorithm>
#include <chrono>
#include <vector>

// Each launcher fills `count` integers, which must come out the same. They take turns, and the
// least time of each is printed after the title, separated by tabs.
template <class Lowered, class ByHand>
void compare(const char *title, size_t count, Lowered lowered, ByHand by_hand) {
  constexpr int ROUNDS = 9;
  int *out;
  check(hipMalloc((void **)&out, count * sizeof(int)));
  std::vector<int> results[2];
  double least[2] = {INFINITY, INFINITY};
  for (int round = 0; round < 2 * ROUNDS; round++) {
    int side = round % 2;
    check(hipMemset(out, 0, count * sizeof(int)));
    check(hipDeviceSynchronize());
    auto start = std::chrono::steady_clock::now();
    side == 0 ? lowered(out) : by_hand(out);
    check(hipDeviceSynchronize());
    std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    least[side] = std::min(least[side], taken.count());
    results[side].resize(count);
    check(hipMemcpy(results[side].data(), out, count * sizeof(int), hipMemcpyDeviceToHost));
  }
  check(hipFree(out));
  if (results[0] != results[1]) {
    fprintf(stderr, "%s: the two kernels disagree\n", title);
    exit(1);
  }
  printf("%s\t%.9f\t%.9f\n", title, least[0], least[1]);
}
