// Block-wide barriers and memory fences.
#pragma once

#include "qualifiers.h"

namespace __hipspv {
constexpr unsigned local_and_global_memory = 3; // CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE
__device__ __attribute__((convergent, nothrow)) void barrier(unsigned) __asm__("_Z7barrierj");
} // namespace __hipspv

// LLVM moves accesses through a __restrict__ pointer across any call, but not across a fence.
// These fences cost no instruction.
#define __HIPSPV_IN_ORDER(wait)                                                                    \
  (__atomic_signal_fence(__ATOMIC_SEQ_CST), wait, __atomic_signal_fence(__ATOMIC_SEQ_CST))

__HIPSPV_DEVICE void __syncthreads() {
  __HIPSPV_IN_ORDER(__hipspv::barrier(__hipspv::local_and_global_memory));
}

// Made of plain barriers, because work-group collectives are optional in OpenCL 3.0. Every thread
// clears the counter, since any particular one may have returned.
__HIPSPV_DEVICE int __syncthreads_count(int predicate) {
  __shared__ int votes;
  __hip_atomic_store(&votes, 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __syncthreads();
  if (predicate) __hip_atomic_fetch_add(&votes, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __syncthreads();
  int count = votes;
  __syncthreads();
  return count;
}
__HIPSPV_DEVICE int __syncthreads_and(int predicate) { return !__syncthreads_count(!predicate); }
__HIPSPV_DEVICE int __syncthreads_or(int predicate) { return !!__syncthreads_count(predicate); }

extern "C" {
__device__ void __threadfence_block();
__device__ void __threadfence();
__device__ void __threadfence_system();
}
