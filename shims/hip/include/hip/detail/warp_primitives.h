// The four operations that every warp function is made of. A warp is an OpenCL sub-group: the
// plugin gives a size of 32 to each kernel that reaches one of these built-ins.
//
// `members` has a bit for each lane that takes part.
#pragma once

#include "barriers.h"
#include "indices.h"

static constexpr int warpSize = 32;

namespace __hipspv {

typedef unsigned ballot_words __attribute__((ext_vector_type(4)));

__device__ __attribute__((const, nothrow)) unsigned
get_sub_group_local_id() __asm__("_Z22get_sub_group_local_idv");
__device__ __attribute__((convergent, nothrow)) unsigned
sub_group_shuffle(unsigned value, unsigned lane) __asm__("_Z17sub_group_shufflejj");
__device__ __attribute__((convergent, nothrow)) ballot_words
sub_group_ballot(int predicate) __asm__("_Z16sub_group_balloti");
__device__ __attribute__((convergent, nothrow)) void
sub_group_barrier(unsigned flags) __asm__("_Z17sub_group_barrierj");

constexpr unsigned all_lanes = ~0u;

__HIPSPV_DEVICE unsigned lane() { return get_sub_group_local_id(); }

__HIPSPV_DEVICE unsigned read_lane(unsigned /*members*/, unsigned word, unsigned source) {
  return sub_group_shuffle(word, source);
}

// A block's last warp may be short. PoCL's ballot has arbitrary bits for the lanes that it lacks.
__HIPSPV_DEVICE unsigned existing_lanes() {
  unsigned thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  unsigned remaining = blockDim.x * blockDim.y * blockDim.z - thread / warpSize * warpSize;
  return remaining >= warpSize ? all_lanes : (1u << remaining) - 1;
}

__HIPSPV_DEVICE unsigned ballot(unsigned members, bool predicate) {
  return sub_group_ballot(predicate).x & members & existing_lanes();
}

__HIPSPV_DEVICE void sync_lanes(unsigned /*members*/) {
  sub_group_barrier(local_and_global_memory);
}

} // namespace __hipspv
