// RUN: cucc --sanitize %s -o %t.faulty && cucc --sanitize -DFIXED %s -o %t.fixed
// RUN: %python %S/Inputs/verdicts.py %s %t.faulty %t.fixed
#include "Inputs/cases.h"

CASE(misaligned_vector) {
__global__ void copy(const float *in, float4 *out) {
  out[threadIdx.x] = ((const float4 *)in)[threadIdx.x]; // FAULT: misaligned read
}
// SAYS: must be aligned to 16 bytes
void run() { copy<<<1, 8>>>(numbers<float>(64) + WRONG(1, 4), unwritten<float4>(8)); }
}

CASE(misaligned_word) {
__global__ void header(char *packet) {
  *(int *)(packet + WRONG(2, 4)) = 7; // FAULT: misaligned write of 4 bytes
}
void run() { header<<<1, 1>>>(unwritten<char>(16)); }
}

CASE(misaligned_in_shared_memory) {
__global__ void carve(double *out, int counts) {
  extern __shared__ int memory[];
  double *sums = (double *)(memory + counts);
  sums[threadIdx.x] = 1; // FAULT: misaligned write of 8 bytes
  __syncthreads();
  out[threadIdx.x] = memory[counts + 1];
}
void run() { carve<<<1, 8, 128>>>(unwritten<double>(8), WRONG(3, 4)); }
}

CASE(use_after_free) {
__global__ void first(const int *in, int *out) {
  *out = *in; // FAULT: read of 4 bytes after its memory was freed
}
void run() {
  int *in = numbers(100); // ALSO
  WRONG(cudaFree(in), );  // ALSO
  first<<<1, 1>>>(in, unwritten(100));
}
}

CASE(use_after_free_in_a_stream) {
__global__ void clear(int *data) {
  data[threadIdx.x] = 0; // FAULT: write of 4 bytes after its memory was freed
}
void run() {
  int *data;
  cudaMallocAsync(&data, 128, 0);
  clear<<<1, 32>>>(data);
  WRONG(cudaFreeAsync(data, 0), ); // ALSO
  clear<<<1, 32>>>(data);
}
}

CASE(use_after_free_on_the_device) {
__global__ void scratch(int *out) {
  int *own = (int *)malloc(8);
  own[*out % 2] = 1;
  WRONG(free(own), ); // ALSO
  *out = own[1];      // FAULT: after its memory was freed
}
void run() { scratch<<<1, 1>>>(numbers(1)); }
}

CASE(second_free_on_the_device) {
__global__ void scratch(void **kept) {
  *kept = malloc(8);
  free(*kept);          // ALSO
  WRONG(free(*kept), ); // FAULT: free of what is not a block of the heap
}
void run() { scratch<<<1, 1>>>(unwritten<void *>(1)); }
}

CASE(host_heap_in_a_kernel) {
__global__ void copy(const int *in, int *out) {
  out[threadIdx.x] = in[threadIdx.x]; // FAULT: read of 4 bytes through a pointer to the host's memory
}
void run() { copy<<<1, 32>>>(WRONG(new int[32](), numbers(32)), unwritten(32)); }
}

CASE(host_variable_in_a_kernel) {
int result;
__global__ void answer(int *out) {
  *out = 42; // FAULT: write of 4 bytes through a pointer to the host's memory
}
void run() {
  WRONG(, cudaHostRegister(&result, sizeof result, 0));
  answer<<<1, 1>>>(&result);
}
}

CASE(null_pointer) {
__global__ void fill(int *out) {
  out[threadIdx.x] = 1; // FAULT: through a null pointer
}
void run() { fill<<<1, 32>>>(WRONG(nullptr, unwritten(32))); }
}

CASE(device_pointer_read_by_the_host) {
__global__ void answer(int *out) { *out = 42; }
void run() {
  int *out;
  WRONG(cudaMalloc, cudaMallocManaged)(&out, sizeof(int)); // ALSO
  answer<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%d\n", *out); // FAULT: the host uses a pointer to device memory
}
}

CASE(device_pointer_written_by_the_host) {
void run() {
  volatile int *data;
  WRONG(cudaMalloc, cudaMallocHost)(&data, 400);
  for (int i = 0; i < 100; i++) data[i] = i; // FAULT: the host uses a pointer to device memory
}
}
