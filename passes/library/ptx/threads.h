// What threads do together.
#pragma once

// The pass ends the kernel at each call.
__device__ void end_thread() __asm__("hipspv.end_thread");

HELPER u32 source_lane(int mode, u32 operand, u32 control, pred &is_valid) {
  int lane = __hipspv::lane(), step = operand & 31, segment = control >> 8 & 31;
  int limit = (lane & segment) | (control & 31 & ~segment);
  int source = mode == _up     ? lane - step
               : mode == _down ? lane + step
               : mode == _bfly ? lane ^ step
                               : (lane & segment) | (step & ~segment);
  is_valid = mode == _up ? source >= limit : source <= limit;
  return is_valid ? source : lane;
}

// For each named barrier, its phase in the upper half and the threads that have come in the lower.
// The pass has each kernel clear them first.
__shared__ u32 named_barriers[16] __asm__("hipspv.named_barriers");

__device__ void clear_named_barriers(u32 *) __asm__("hipspv.ptx.clear_named_barriers");
__device__ void clear_named_barriers(u32 *barriers) {
  if (__hipspv::block_rank() == 0)
    for (int i = 0; i < 16; i++) barriers[i] = 0;
  __syncthreads();
}

// A warp counts in full, however many lanes it has.
HELPER void named_barrier(u32 number, u32 threads, bool waits) {
  constexpr int scope = __HIP_MEMORY_SCOPE_WORKGROUP;
  u32 *barrier = named_barriers + number % 16, present = __ballot_sync(~0u, 1);
  __syncwarp();
  if (__hipspv::lane() == __builtin_ctz(present)) {
    u32 old = __hip_atomic_fetch_add(barrier, warpSize, __ATOMIC_ACQ_REL, scope);
    if (u16(old) + warpSize == threads) __hip_atomic_fetch_add(barrier, 0x10000 - threads, __ATOMIC_ACQ_REL, scope);
    while (waits && __hip_atomic_load(barrier, __ATOMIC_ACQUIRE, scope) >> 16 == old >> 16) {
    }
  }
  __syncwarp();
}

// An `mbarrier` is two words: the arrivals that a phase expects, and those that are pending, with the
// phase's parity in the top bit. The state that an arrival gives has the same form.
constexpr u32 parity_bit = 1u << 31;

HELPER void start_phases(char *barrier, u32 count) { ((u32 *)barrier)[0] = ((u32 *)barrier)[1] = count; }
HELPER u32 pending(u64 state) { return state >> 32 & ~parity_bit; }

HELPER u64 arrive(int kind, char *barrier, u32 count) {
  constexpr int scope = __HIP_MEMORY_SCOPE_WORKGROUP;
  u32 *expected = (u32 *)barrier, *phase = expected + 1;
  if (kind == _arrive_drop) __hip_atomic_fetch_sub(expected, count, __ATOMIC_RELAXED, scope);
  u32 old = __hip_atomic_fetch_sub(phase, count, __ATOMIC_ACQ_REL, scope);
  if ((old & ~parity_bit) == count)
    __hip_atomic_fetch_add(phase, __hip_atomic_load(expected, __ATOMIC_RELAXED, scope) + parity_bit,
                           __ATOMIC_ACQ_REL, scope);
  return u64(old) << 32;
}

HELPER pred has_ended(char *barrier, u32 parity) {
  return __hip_atomic_load((u32 *)barrier + 1, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP) >> 31 != parity;
}

// Of an 8x8 matrix, in which each lane has two neighbours from row `lane / 4`.
HELPER u32 transposed(u32 pair) {
  u32 lane = __hipspv::lane(), source = lane % 4 * 8 + lane / 8, shift = lane / 4 % 2 * 16;
  return u16(__hipspv_shuffle_sync(~0u, pair, source) >> shift) |
         __hipspv_shuffle_sync(~0u, pair, source + 4) >> shift << 16;
}

// Each lane gives the address of one row.
template <int count> HELPER void read_matrices(u32 (&pairs)[count], char *row, int transposes) {
  u32 lane = __hipspv::lane(), own = __cvta_generic_to_shared(row);
  __syncwarp();
#pragma unroll
  for (int i = 0; i < count; i++) {
    u64 address = __hipspv_shuffle_sync(~0u, own, 8 * i + lane / 4) + lane % 4 * 4;
    pairs[i] = *(u32 *)pointer_in(_shared, (char *)address);
    if (transposes) pairs[i] = transposed(pairs[i]);
  }
}

// `tf32` is the only factor that has the type of a word.
template <class T> using Factor = std::conditional_t<std::is_same_v<T, tf32>, __hipspv::tf32, T>;

template <class A, class B, class Sum, int sums, class Register, int in_a, int steps>
HELPER void multiply(int saturates, Sum (&d)[sums], Register (&a)[in_a], Register (&b)[steps], Sum (&c)[sums]) {
  constexpr int rows = in_a / steps;
  std::conditional_t<is_pair<Sum>, f16, Sum> elements[2 * rows];
  copy(elements, c);
  // Not unrolled, since kernels have this instruction by the hundred.
  __hipspv::multiply_tiles<Factor<A>, Factor<B>, rows, 1, steps, 1>(elements, a, b, saturates);
  copy(d, elements);
}
