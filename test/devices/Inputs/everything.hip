// Uses every feature of the target description.
#include <hip/hip_runtime.h>

__device__ __attribute__((convergent)) unsigned
intel_shuffle(unsigned, unsigned) __asm__("_Z23intel_sub_group_shufflejj");

struct Totals {
  long long sum, most;
  double wide_sum, wide_most;
  float float_sum, float_most;
  int system, variable, halves, reversed, shuffled, ballot, narrow, generic;
};

__device__ int seven = 7;
__device__ __noinline__ void add(int *total, int value) { atomicAdd(total, value); }

extern "C" __global__ void totals(Totals *out) {
  int lane = threadIdx.x;
  __shared__ volatile char bytes[32];
  __shared__ volatile short shorts[32];
  atomicAdd(&out->sum, lane + (1ll << 32));
  atomicMax(&out->most, lane * (1ll << 32));
  atomicAdd(&out->wide_sum, 0.5), atomicMax(&out->wide_most, lane / 2.0);
  atomicAdd(&out->float_sum, 2.0f), atomicMax(&out->float_most, lane * 2.0f);
  atomicAdd_system(&out->system, lane * lane);
  atomicAdd(&out->variable, seven);
  atomicAdd(&out->halves, int(_Float16(lane) * _Float16(lane)));
  atomicAdd(&out->reversed, int(__builtin_bitreverse32(lane) >> 27) * lane);
  atomicAdd(&out->shuffled, __shfl(lane, 5) + int(intel_shuffle(lane, 31 - lane)) * lane);
  atomicAnd(&out->ballot, 0), __syncthreads(), atomicOr(&out->ballot, int(__ballot(lane % 4 == 1)));
  bytes[lane] = lane, shorts[lane] = 300;
  atomicAdd(&out->narrow, bytes[lane] + shorts[lane]);
  __shared__ int elsewhere;
  add(out->variable < 0 ? &elsewhere : &out->generic, 3);
}

extern "C" __global__ void diverges(int *out) {
  if (threadIdx.x % 2) atomicAdd(out, __shfl_xor_sync(0xaaaaaaaa, int(threadIdx.x), 2) * threadIdx.x);
}

extern "C" __global__ void rows(int *out) { atomicAdd(out, __shfl(int(threadIdx.y), 31)); }

template <int size> struct Bytes { unsigned char at[size]; };
#define TAKES(size)                                                                                \
  extern "C" __global__ void takes##size(int *out, Bytes<size> bytes) { *out = bytes.at[size - 1]; }
TAKES(1000) TAKES(2000) TAKES(3800) TAKES(4000)

extern "C" __global__ void fetches(float *out, hipTextureObject_t texture) {
  *out = tex2D<float>(texture, 0.5f, 0.5f);
}
