// Adds up each sensor's readings. docs/testing.md finds its bug, and then makes it faster.
#include <cstdio>

__device__ int place(int sensor, int time, int sensors, int times) { return sensor * times + time; }

__global__ void measure(float *readings, int sensors, int times) {
  int sensor = blockIdx.x * blockDim.x + threadIdx.x;
  if (sensor < sensors) readings[place(sensor, blockIdx.y, sensors, times)] = sensor % 7;
}

__global__ void add_up(const float *readings, float *sums, int sensors, int times) {
  int sensor = blockIdx.x * blockDim.x + threadIdx.x;
  if (sensor >= sensors) return;
  float sum = 0;
  for (int time = 0; time <= times; time++) sum += readings[place(sensor, time, sensors, times)];
  sums[sensor] = sum;
}

int main() {
  int sensors = 2048, times = 512;
  float *readings, *sums, last;
  cudaMalloc(&readings, sensors * times * sizeof(float));
  cudaMalloc(&sums, sensors * sizeof(float));
  for (int round = 0; round < 4; round++) {
    measure<<<dim3(sensors / 256, times), 256>>>(readings, sensors, times);
    add_up<<<sensors / 256, 256>>>(readings, sums, sensors, times);
    cudaMemcpy(&last, sums + sensors - 1, sizeof last, cudaMemcpyDeviceToHost);
  }
  printf("Last sum: %g\n", last);
}
