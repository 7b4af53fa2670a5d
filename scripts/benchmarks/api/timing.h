// One way to time work, whichever API does it. Include hip.h or opencl.h first.
#pragma once
#include <algorithm>
#include <chrono>
#include <ctime>

struct Seconds {
  double wall, cpu;
};

template <class Work> Seconds time_each(int repeats, Work work) {
  auto wall_start = std::chrono::steady_clock::now();
  auto cpu_start = std::clock();
  for (int repeat = 0; repeat < repeats; repeat++) work();
  synchronize();
  double cpu = double(std::clock() - cpu_start) / CLOCKS_PER_SEC;
  std::chrono::duration<double> wall = std::chrono::steady_clock::now() - wall_start;
  return {wall.count() / repeats, cpu / repeats};
}

// Prints the name, and the least wall-clock and CPU seconds that `work` takes, separated by tabs.
template <class Work> void report_time(const char *name, int samples, int repeats, Work work) {
  Seconds least = time_each(repeats, work);
  for (int sample = 1; sample < samples; sample++) {
    Seconds taken = time_each(repeats, work);
    least = {std::min(least.wall, taken.wall), std::min(least.cpu, taken.cpu)};
  }
  printf("%s\t%g\t%g\n", name, least.wall, least.cpu);
  fflush(stdout);
}
