// The operations that every warp function is made of. The plugin lowers the undefined ones.
//
// `members` has a bit for each lane to wait for. With `active_lanes`, the lanes that are here
// together take part.
#pragma once

#include "barriers.h"

// With `=`, the Clang plugin would take it for a program's own in preprocessed text.
static constexpr int warpSize{32};

#define __HIPSPV_COLLECTIVE extern "C" __device__ __attribute__((convergent, nothrow))
__HIPSPV_COLLECTIVE unsigned __hipspv_shuffle(unsigned word, unsigned lane);
__HIPSPV_COLLECTIVE unsigned __hipspv_ballot(unsigned predicate);
__HIPSPV_COLLECTIVE unsigned __hipspv_shuffle_sync(unsigned members, unsigned word, unsigned lane);
__HIPSPV_COLLECTIVE unsigned __hipspv_ballot_sync(unsigned members, unsigned predicate);
__HIPSPV_COLLECTIVE unsigned __hipspv_match_sync(unsigned members, unsigned word);
__HIPSPV_COLLECTIVE void __hipspv_sync_lanes(unsigned members);
#undef __HIPSPV_COLLECTIVE

namespace __hipspv {

__device__ __attribute__((const, nothrow)) unsigned lane() __asm__("__hipspv_lane");

constexpr unsigned all_lanes = ~0u;
struct active_lanes {};

__HIPSPV_DEVICE unsigned read_lane(unsigned members, unsigned word, unsigned source) {
  return __hipspv_shuffle_sync(members, word, source);
}
__HIPSPV_DEVICE unsigned read_lane(active_lanes, unsigned word, unsigned source) {
  return __hipspv_shuffle(word, source);
}

__HIPSPV_DEVICE unsigned ballot(unsigned members, bool predicate) {
  return __hipspv_ballot_sync(members, predicate);
}
__HIPSPV_DEVICE unsigned ballot(active_lanes, bool predicate) { return __hipspv_ballot(predicate); }

__HIPSPV_DEVICE void sync_lanes(unsigned members) { __hipspv_sync_lanes(members); }

} // namespace __hipspv
