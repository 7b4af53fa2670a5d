// Seeded bytes read as `bool`, memory read as two types, and null references.
//
// RUN: hipcc -O2 -I%S/../../programs %s -o %t
// RUN: %cpu %t | FileCheck %s
// RUN: %pocl %t | FileCheck %s
// RUN: %intel %t | FileCheck %s
// RUN: hipcc -O0 -I%S/../../programs %s -o %t && %intel %t | FileCheck %s
// CHECK: {{^}}0 0 0 0{{$}}
#include "case.h"
#include <random>

NOINLINE int overwritten(int *word, float *number, float value) {
  *word = 1;
  *number = value;
  return *word;
}

NOINLINE int unless_past_end(const int &element, bool is_inside) { return is_inside ? element : -1; }

__global__ void read(const unsigned char *bytes, const bool *flags, int *words, int *none, int *wrong) {
  int t = threadIdx.x, byte = bytes[t];
  atomicAdd(wrong, (flags[t] ? 1 : 0) != (byte != 0));
  atomicAdd(wrong + 1, overwritten(words + t, (float *)words + t, byte) != __float_as_int(byte));
  atomicAdd(wrong + 2, unless_past_end(none[t], byte > 255) != -1);
  atomicAdd(wrong + 3, __builtin_ctz(byte & 1) != (byte & 1 ? 0 : 32));
}

int main() {
  std::mt19937 random(1);
  std::vector<unsigned char> bytes(64);
  for (unsigned char &byte : bytes) byte = random() % 4 ? random() : 0;
  int *wrong = zeros<int>(4);
  read<<<1, 64>>>(upload(bytes), (bool *)upload(bytes), zeros<int>(64), nullptr, wrong);
  show(wrong, 4);
}
