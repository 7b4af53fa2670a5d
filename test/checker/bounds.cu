// RUN: cucc --sanitize %s -o %t.faulty && cucc --sanitize -DFIXED %s -o %t.fixed
// RUN: %python %S/Inputs/verdicts.py %s %t.faulty %t.fixed
#include "Inputs/cases.h"

CASE(write_past_end) {
__global__ void fill(int *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (WRONG(i <= n, i < n)) out[i] = i; // FAULT: out-of-bounds write of 4 bytes
}
// SAYS: by thread (40,0,0) of block (15,0,0).
// SAYS: offset 4000 of 4000 bytes of device memory
void run() {
  int *out;
  cudaMalloc(&out, 4000); // ALSO
  fill<<<16, 64>>>(out, 1000);
}
}

CASE(read_before_start) {
__global__ void differences(const int *in, int *out) {
  int i = threadIdx.x;
  out[i] = in[i] - in[WRONG(i - 1, max(i - 1, 0))]; // FAULT: out-of-bounds read of 4 bytes
}
// SAYS: offset -4 of 256 bytes
void run() { differences<<<1, 64>>>(numbers(64), unwritten(64)); }
}

CASE(one_byte_into_padding) {
__global__ void terminate(char *text, int length) {
  text[length] = 0; // FAULT: out-of-bounds write of 1 byte
}
void run() { terminate<<<1, 1>>>(unwritten<char>(WRONG(13, 14)), 13); }
}

CASE(wide_read_over_end) {
__global__ void sum(const double *in, double *out) {
  out[threadIdx.x] = in[threadIdx.x]; // FAULT: out-of-bounds read of 8 bytes
}
void run() { sum<<<1, 8>>>((double *)numbers<char>(WRONG(63, 64)), unwritten<double>(8)); }
}

CASE(through_inlined_callers) {
__device__ __noinline__ void put(int *to, int i) {
  to[i] = i; // FAULT: out-of-bounds write
}
__device__ void put_twice(int *to, int i) {
  put(to, 2 * i);
  put(to, 2 * i + 1); // ALSO
}
__global__ void fill(int *out) {
  put_twice(out, threadIdx.x); // ALSO
}
// SAYS: in kernel 'through_inlined_callers::fill(int*)'
void run() { fill<<<1, 32>>>(unwritten(WRONG(63, 64))); }
}

CASE(pointer_in_memory) {
__global__ void rows(int **matrix) {
  matrix[threadIdx.y][threadIdx.x] = 1; // FAULT: out-of-bounds write
}
// SAYS: by thread (7,1,0)
void run() {
  int *host[] = {unwritten(8), unwritten(WRONG(7, 8))}, **matrix = unwritten<int *>(2);
  cudaMemcpy(matrix, host, sizeof host, cudaMemcpyHostToDevice);
  rows<<<1, dim3(8, 2)>>>(matrix);
}
}

CASE(pointer_in_parameter) {
struct View {
  int sizes[2];
  const float *data;
};
__global__ void last(View view, float *out) {
  *out = view.data[view.sizes[threadIdx.x] - WRONG(0, 1)]; // FAULT: out-of-bounds read
}
void run() { last<<<1, 1>>>({{10, 1}, numbers<float>(10)}, unwritten<float>(1)); }
}

CASE(atomic_past_end) {
__global__ void histogram(const int *in, int *bins) {
  atomicAdd(&bins[in[threadIdx.x] % WRONG(17, 16)], 1); // FAULT: out-of-bounds atomic update
}
void run() { histogram<<<1, 64>>>(numbers(64), numbers(16)); }
}

CASE(copy_past_end) {
__global__ void copy(char *to, const char *from, int size) {
  memcpy(to, from, size); // FAULT: out-of-bounds write of 101 bytes
}
void run() { copy<<<1, 1>>>(unwritten<char>(100), numbers<char>(200), WRONG(101, 100)); }
}

CASE(managed_past_end) {
__global__ void twice(int *data) {
  data[threadIdx.x] = 2; // FAULT: out-of-bounds write
}
// SAYS: of managed memory
void run() {
  int *data;
  cudaMallocManaged(&data, WRONG(31, 32) * sizeof(int));
  twice<<<1, 32>>>(data);
}
}

CASE(shared_array) {
__global__ void reverse(int *data) {
  __shared__ int tile[64], neighbour[64];
  tile[threadIdx.x] = neighbour[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  int other = tile[WRONG(64, 63) - threadIdx.x]; // FAULT: out-of-bounds read
  data[threadIdx.x] = other + neighbour[threadIdx.x];
}
// SAYS: offset 256 of shared variable 'tile', which has 256 bytes
void run() { reverse<<<1, 64>>>(numbers(64)); }
}

CASE(shared_array_by_unsigned_index) {
__global__ void shift(int *data) {
  __shared__ int tile[33];
  (tile + WRONG(0, 1))[threadIdx.x - 1] = data[threadIdx.x]; // FAULT: out-of-bounds write
  __syncthreads();
  data[threadIdx.x] = tile[threadIdx.x % 31];
}
// SAYS: offset -4 of shared variable 'tile'
void run() { shift<<<1, 32>>>(numbers(32)); }
}

CASE(swapped_shared_arrays) {
__global__ void relax(int *data, int steps) {
  __shared__ int first[32], second[WRONG(31, 32)];
  int *from = first, *to = second;
  from[threadIdx.x] = data[threadIdx.x];
  for (int step = 0; step < steps; step++) {
    __syncthreads();
    to[threadIdx.x] = from[threadIdx.x / 2]; // FAULT: out-of-bounds write
    int *old = from;
    from = to, to = old;
  }
}
void run() { relax<<<1, 32>>>(numbers(32), 3); }
}

CASE(dynamic_shared_memory) {
__global__ void total(float *out) {
  extern __shared__ float parts[];
  parts[threadIdx.x] = 1;
  if (threadIdx.x == 0) parts[blockDim.x] = 2; // FAULT: out-of-bounds write
  __syncthreads();
  out[threadIdx.x] = parts[0];
}
// SAYS: offset 160 of dynamic shared memory, which has 160 bytes
void run() { total<<<1, 40, WRONG(40, 41) * sizeof(float)>>>(unwritten<float>(40)); }
}

CASE(local_array) {
__global__ void window(const int *in, int *out, int n) {
  int near[5];
  for (int i = 0; i < n; i++) near[i] = in[threadIdx.x + i]; // FAULT: out-of-bounds write
  out[threadIdx.x] = near[in[threadIdx.x] % 5];
}
// SAYS: offset 20 of local variable 'near', which has 20 bytes
void run() { window<<<1, 32>>>(numbers(64), unwritten(32), WRONG(6, 5)); }
}

CASE(local_array_at_a_constant) {
__device__ float fourth(const float *of) {
  return of[3]; // FAULT: out-of-bounds read
}
__global__ void point(float *out) {
  float position[WRONG(3, 4)] = {out[0], out[1], out[2]};
  out[0] = fourth(position); // ALSO
}
void run() { point<<<1, 1>>>(numbers<float>(3)); }
}

CASE(local_array_in_a_lambda) {
__global__ void count(const int *in, int *out) {
  char seen[3] = {};
  auto mark = [&](int i) {
    seen[i] = 1; // FAULT: out-of-bounds write of 1 byte
  };
  mark(in[threadIdx.x] % WRONG(4, 3));
  out[threadIdx.x] = seen[0] + seen[2];
}
void run() { count<<<1, 32>>>(numbers(32), unwritten(32)); }
}

CASE(constant_table) {
__constant__ int weights[5] = {1, 2, 3, 2, 1};
__global__ void weigh(int *data) {
  data[threadIdx.x] *= weights[threadIdx.x % WRONG(6, 5)]; // FAULT: out-of-bounds read
}
// SAYS: offset 20 of variable 'weights'
void run() { weigh<<<1, 32>>>(numbers(32)); }
}

CASE(in_a_recursive_function) {
__device__ int depth(const int *parents, int node) {
  int parent = parents[node]; // FAULT: out-of-bounds read
  return parent > 20 ? 0 : 1 + depth(parents, parent) + depth(parents, 20);
}
__global__ void walk(const int *parents, int *out) { out[threadIdx.x] = depth(parents, threadIdx.x); }
// SAYS: in kernel 'in_a_recursive_function::walk(int const*, int*)'
void run() { walk<<<1, WRONG(22, 21)>>>(numbers(21), unwritten(32)); }
}

CASE(block_of_the_heap) {
__global__ void scratch(int *out, int n) {
  int *own = (int *)malloc(3 * sizeof(int)); // ALSO
  for (int i = 0; i < n; i++) own[i] = i;    // FAULT: out-of-bounds write
  out[threadIdx.x] = own[out[threadIdx.x] % 3];
  free(own);
}
void run() { scratch<<<1, 8>>>(numbers(8), WRONG(4, 3)); }
}
