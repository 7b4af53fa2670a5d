// Block-wide barriers and memory fences.
#pragma once

#include "qualifiers.h"

extern "C" __device__ __attribute__((convergent, nothrow)) void __hipspv_barrier();

// LLVM moves accesses through a __restrict__ pointer across any call, but not across a fence.
// These fences cost no instruction.
#define __HIPSPV_IN_ORDER(wait)                                                                    \
  (__atomic_signal_fence(__ATOMIC_SEQ_CST), wait, __atomic_signal_fence(__ATOMIC_SEQ_CST))

__HIPSPV_DEVICE void __syncthreads() { __HIPSPV_IN_ORDER(__hipspv_barrier()); }

// Made of plain barriers, because not every device has collectives of a block. Every thread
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
