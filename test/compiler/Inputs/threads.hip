#include <omp.h>

// The device ignores the pragma.
__host__ __device__ int sum_to(int last) {
  int sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 1; i <= last; i++) sum += i;
  return sum;
}

__global__ void sum(int *value) { *value = sum_to(*value); }

int main() {
  int threads = 0, *value;
  omp_set_dynamic(0);
#pragma omp parallel num_threads(3) reduction(+ : threads)
  threads += omp_in_parallel();
  if (hipMallocManaged(&value, sizeof(int)) != hipSuccess) return 1;
  *value = threads;
  sum<<<1, 1>>>(value);
  if (hipDeviceSynchronize() != hipSuccess || *value != sum_to(threads)) return 1;
  printf("%d threads, %d\n", threads, *value);
}
