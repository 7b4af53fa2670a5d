// Seeded accesses of many patterns, types and masks, in blocks of many shapes, against the host.
// Each array ends where memory ends, so an inactive lane that touches it faults.
//
// RUN: env HIPSPV_OPTIONS=native=all hipcc -O2 -std=c++17 -I%S/../../programs %s -o %t
// RUN: for level in baseline avx2 best; do %cpu HIPSPV_CPU_LEVEL=$level %t || exit 1; done
#include "case.h"
#include <cstring>
#include <random>
#include <sys/mman.h>

constexpr int PATTERNS = 7, LIMIT = 1000;

struct Triple { short a, b, c; };
struct alignas(16) Quad { float a, b, c, d; };

template <class T> __host__ __device__ T changed(T value) { return value / 2 + 1; }
__host__ __device__ Triple changed(Triple it) { return {it.c, it.a, short(it.a ^ it.b)}; }
__host__ __device__ Quad changed(Quad it) { return {it.b + it.d, it.a, it.d, it.c}; }

template <class T>
__host__ __device__ void visit(T *out, const T *in, const int *picks, int i, int n, int pattern, unsigned char wrap) {
  if (i >= n) return;
  switch (pattern) {
  case 0: out[i] = changed(in[i]); break;
  case 1: out[n - 1 - i] = changed(in[i ^ 1]); break;
  case 2: if (3 * i < n) out[3 * i] = changed(in[i / 4]); break;
  case 3: if (picks[i] & 1) out[i] = changed(in[picks[i]]); break;
  case 4: out[i] = changed(in[(unsigned char)(i + wrap) % n]); break;
  case 5: out[i] = changed(in[i + 3 < n ? i + 3 : n - 1]); break;
  default:
    T own = in[i];
    for (int at = i; at < n && picks[at] % 4; at += 1 + picks[at] % 8) own = changed(in[at]);
    out[i] = own;
  }
}

template <class T> __global__ void in_rows(T *out, const T *in, const int *picks, int n, int pattern, int wrap) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  visit(out, in, picks, row * blockDim.x + threadIdx.x, n, pattern, wrap);
}

template <class T> T *before_gap(int count) {
  constexpr int SIZE = 1 << 16;
  char *start = (char *)mmap(nullptr, 2 * SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(start, SIZE, PROT_READ | PROT_WRITE);
  CHECK(hipHostRegister(start, SIZE, 0));
  return (T *)(start + SIZE) - count;
}

std::mt19937 generator(1);

template <class T, class Part = T> int differences() {
  int wrong = 0;
  for (dim3 block : {dim3(64), dim3(33), dim3(16, 4), dim3(5, 7), dim3(3), dim3(1, 9)}) {
    int n = 2 + generator() % LIMIT / 2 * 2, wrap = generator();
    T *in = before_gap<T>(n), *out = before_gap<T>(n);
    int *picks = before_gap<int>(n);
    for (size_t i = 0; i < n * sizeof(T) / sizeof(Part); i++) ((Part *)in)[i] = generator() % 100;
    for (int i = 0; i < n; i++) picks[i] = generator() % n;
    std::vector<T> expected(n);
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
      in_rows<<<n / (block.x * block.y) + 1, block>>>(out, in, picks, n, pattern, wrap);
      finish();
      for (int i = 0; i < n; i++) visit(expected.data(), in, picks, i, n, pattern, wrap);
      if (memcmp(out, expected.data(), n * sizeof(T)))
        wrong++, printf("%zu bytes, pattern %d, width %u\n", sizeof(T), pattern, block.x);
    }
  }
  return wrong;
}

int main() {
  return differences<char>() + differences<int>() + differences<double>() + differences<Triple, short>() +
         differences<Quad, float>();
}
