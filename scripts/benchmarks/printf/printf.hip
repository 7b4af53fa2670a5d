// Usage: THREADS FILE. Each thread prints a line, and FILE gets the milliseconds that took.
#include <hip/hip_runtime.h>

#include <chrono>
#include <fstream>

__global__ void print(bool is_on) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (is_on) printf("thread %d holds %.2f\n", thread, thread / 4.0);
}

int main(int, char **arguments) {
  double milliseconds = 0;
  // The silent launch has the driver compile the kernel.
  for (bool is_on : {false, true}) {
    auto start = std::chrono::steady_clock::now();
    print<<<atoi(arguments[1]) / 256, 256>>>(is_on);
    if (hipGetLastError() || hipDeviceSynchronize() || fflush(stdout)) return 1;
    auto elapsed = std::chrono::steady_clock::now() - start;
    milliseconds = std::chrono::duration<double, std::milli>(elapsed).count();
  }
  std::ofstream(arguments[2]) << milliseconds;
}
