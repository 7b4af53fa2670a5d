// Inline PTX beyond single instructions: labels, guards, scopes, constants and operands of every kind.
// EXCLUDE: contract=chipstar
// llvmpipe splits an access of 16 bytes.
// EXCLUDE: rusticl zink
#include "show.h"

__device__ unsigned steps_to_one(unsigned x) {
  unsigned steps;
  asm("{ .reg .pred p<2>; .reg .u32 odd, n;\n"
      "mov.u32 n, %1; mov.u32 %0, 0; // Collatz\n"
      "again: setp.eq.u32 p0, n, 1; @p0 bra done;\n"
      "and.b32 odd, n, 1; setp.eq.u32 p1, odd, 0;\n"
      "@p1 shr.u32 n, n, 1; @!p1 mad.lo.u32 n, n, 3, 1; /* one more */ add.u32 %0, %0, 1; bra again;\n"
      "done: }"
      : "=&r"(steps)
      : "r"(x));
  return steps;
}

__global__ void loops(unsigned *out) {
  out[threadIdx.x] = steps_to_one(threadIdx.x + 1) + 1000 * steps_to_one(27 - threadIdx.x);
}

__device__ __forceinline__ unsigned add_first(unsigned a, unsigned b) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}
__device__ __forceinline__ unsigned add_last(unsigned a, unsigned b) {
  asm volatile("addc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

template <int shift> __device__ int shifted(int x) {
  asm("shl.b32 %0, %0, %1;" : "+r"(x) : "n"(shift));
  return x;
}

__global__ void operands(double *out, unsigned most) {
  unsigned low = add_first(most, threadIdx.x), high = add_last(7, 0), lane, sum;
  asm("mov.u32 %0, %laneid;" : "=r"(lane) :);
  asm("{ .reg .u32 t; mov.u32 t, (1 << 4) + 010 * 0x2; { .reg .u32 t; mov.u32 t, 5; } add.u32 %0, t, WARP_SZ; }"
      : "=r"(sum));
  float single;
  double wide;
  short narrow = -3;
  asm("fma.rn.f32 %0, %1, 0f40400000, -1.5e1;" : "=f"(single) : "f"(float(lane)));
  asm("add.f64 %0, %1, 0d3FF8000000000000;" : "=d"(wide) : "d"(double(single)));
  asm("mul.lo.s16 %0, %0, -7;" : "+h"(narrow));
  asm volatile(".reg .u32 kept;");
  asm volatile("mov.u32 kept, %0;" ::"r"(shifted<3>(lane + 1)));
  asm volatile("add.u32 %0, %0, kept;" : "+r"(sum));
  out += 6 * threadIdx.x;
  out[0] = low, out[1] = high, out[2] = sum, out[3] = single, out[4] = narrow;
  asm volatile("st.f64 [%0 + 48 - 8], %1;" ::"l"(out), "d"(wide) : "memory");
}

// Two warps pass a value back and forth, while a third takes no part.
__global__ void named_barriers(int *out) {
  __shared__ volatile int ball;
  if (threadIdx.x >= 64) return;
  for (int round = 0; round < 4; round++) {
    if (threadIdx.x < 32) {
      if (threadIdx.x == 0) ball = round ? ball * 2 : 1;
      asm volatile("bar.arrive 2, 64; bar.sync 3, 64;" ::: "memory");
    } else {
      asm volatile("bar.sync 2, 64;" ::: "memory");
      if (threadIdx.x == 32) out[round] = ball = ball + 3;
      asm volatile("bar.arrive 3, 64;" ::: "memory");
    }
  }
}

// A flag and its value go in one access, so no reader sees one without the other.
__global__ void pairs(ulonglong2 *pair, int *torn) {
  for (unsigned long long i = 1, a, b; i < 20000; i++) {
    if (blockIdx.x == 0) asm volatile("st.relaxed.gpu.v2.u64 [%0], {%1, %1};" ::"l"(pair), "l"(i) : "memory");
    asm volatile("ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];" : "=l"(a), "=l"(b) : "l"(pair) : "memory");
    if (a != b) *torn = 1;
  }
}

int main() {
  unsigned *steps = zeros<unsigned>(20);
  loops<<<1, 20>>>(steps);
  show("loops", steps, 20);
  double *values = zeros<double>(12);
  operands<<<1, 2>>>(values, ~0u);
  show("operands", values, 12);
  int *rounds = zeros<int>(5);
  named_barriers<<<1, 96>>>(rounds);
  pairs<<<2, 1>>>(zeros<ulonglong2>(1), rounds + 4);
  show("rounds, torn", rounds, 5);
}
