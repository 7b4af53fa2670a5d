// Eight host threads allocate, launch and free, each for as many rounds as the argument says.
// Results must be right, and the process must not grow after the first tenth of the rounds.
//
// REQUIRES: llvm19
// RUN: hipcc -O1 %s -o %t
// RUN: %cpu %t 200
// RUN: %pocl %t 200
// RUN: %intel %t 200
#include <hip/hip_runtime.h>
#include "Inputs/gate.h"
#include <thread>

__global__ void scale(unsigned *x, unsigned count, unsigned term) {
  if (threadIdx.x < count) x[threadIdx.x] = x[threadIdx.x] * 8 + term + threadIdx.x;
}

// Each kind of stream meets each kind of allocation.
void work(unsigned id, unsigned rounds) {
  hipStream_t stream = id % 4 == 0 ? nullptr : id % 4 == 1 ? hipStreamPerThread : new_stream(id % 2);
  const bool is_pooled = id >= 4;
  for (unsigned round = 0; round < rounds && !failures; round++) {
    const unsigned count = 1 + round % 32, size = count * sizeof(unsigned);
    unsigned *x, result[32];
    OK(is_pooled ? hipMallocAsync(&x, size, stream) : hipMalloc(&x, size));
    OK(hipMemsetD32Async(x, round, count, stream));
    LAUNCH(hipSuccess, scale<<<1, 32, 0, stream>>>(x, count, id));
    OK(hipMemcpyWithStream(result, x, size, hipMemcpyDeviceToHost, stream));
    OK(is_pooled ? hipFreeAsync(x, stream) : hipFree(x));
    for (unsigned i = 0; i < count; i++) CHECK(result[i] == round * 8 + id + i);
  }
  if (id % 4 >= 2) OK(hipStreamDestroy(stream));
}

// Returns the kilobytes that are resident afterwards.
long run(unsigned rounds) {
  std::vector<std::thread> workers;
  for (unsigned id = 0; id < 8; id++) workers.emplace_back(work, id, rounds);
  for (std::thread &worker : workers) worker.join();
  OK(hipDeviceSynchronize());
  long pages = 0;
  FILE *statistics = fopen("/proc/self/statm", "r");
  CHECK(fscanf(statistics, "%*d %ld", &pages) == 1);
  fclose(statistics);
  return pages * getpagesize() / 1024;
}

int main(int, char **argv) {
  const unsigned rounds = atoi(argv[1]);
  size_t free_before, free_after;
  const long early = run(rounds / 10);
  OK(hipMemGetInfo(&free_before, nullptr));
  const long late = run(rounds - rounds / 10);
  OK(hipMemGetInfo(&free_after, nullptr));
  printf("resident: %ld kB, then %ld kB\n", early, late);
  CHECK(late - early < 8 << 10 && free_before == free_after);
  return failures;
}
