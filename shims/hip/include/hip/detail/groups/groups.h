// The grid, the block, and groups of any lanes of a warp.
#pragma once

#include "../language.h"

#define __HIPSPV_MEMBER __device__ __HIPSPV_INLINE

// Null unless the launch is cooperative.
extern "C" __device__ __attribute__((const, nothrow)) unsigned *__hipspv_grid_barrier();

namespace __hipspv {

__HIPSPV_DEVICE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
__HIPSPV_DEVICE unsigned low_bits(unsigned count) { return count < 32 ? (1u << count) - 1 : ~0u; }
__HIPSPV_DEVICE unsigned count_bits(unsigned mask) { return static_cast<unsigned>(__popc(mask)); }

// The lanes of the aligned tile that holds this thread.
__HIPSPV_DEVICE unsigned tile_lanes(unsigned size) {
  return low_bits(size) << (__lane_id() & -size);
}

// The lane of `mask` that has `rank` others below it.
__HIPSPV_DEVICE unsigned lane_of_rank(unsigned mask, unsigned rank) {
  unsigned lane = 0;
  for (unsigned step = warpSize / 2; step; step /= 2)
    if (count_bits(mask & low_bits(lane + step)) <= rank) lane += step;
  return lane;
}

// There is no barrier for some warps alone, so a tile of several uses the block's. That is right
// only if every thread comes.
__HIPSPV_DEVICE void sync_wide_tiles() {
  if (static_cast<unsigned>(__syncthreads_count(1)) == block_size()) return;
  __hipspv_eprintf("hipspv: a tile of more than 32 threads synchronised without the rest of block "
                   "[%u,%u,%u]\n",
                   blockIdx.x, blockIdx.y, blockIdx.z);
  __trap();
}

// The blocks' shares add up to the counter's top bit, which so changes when the last one comes.
__HIPSPV_DEVICE void sync_grid() {
  unsigned *counter = __hipspv_grid_barrier();
  if (!counter) {
    if (block_rank() == 0) __hipspv_eprintf("hipspv: grid.sync() needs a cooperative launch\n");
    __trap();
  }
  __syncthreads();
  if (block_rank() == 0) {
    unsigned others = gridDim.x * gridDim.y * gridDim.z - 1, top = 1u << 31;
    __threadfence();
    unsigned old = atomicAdd(counter, blockIdx.x | blockIdx.y | blockIdx.z ? 1 : top - others);
    while (!((__hip_atomic_load(counter, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT) ^ old) & top)) {
    }
    __threadfence();
  }
  __syncthreads();
}

// The votes that give a mask, which has a bit for each of the group's ranks, not for each lane.
template <class Group> class mask_votes {
public:
  __HIPSPV_MEMBER unsigned ballot(int predicate) const {
    return group().by_rank(__ballot_sync(group().__lanes, predicate));
  }
  template <class T> __HIPSPV_MEMBER unsigned match_any(T value) const {
    return group().by_rank(__match_any_sync(group().__lanes, value));
  }
  template <class T> __HIPSPV_MEMBER unsigned match_all(T value, int &all_alike) const {
    return group().by_rank(__match_all_sync(group().__lanes, value, &all_alike));
  }

private:
  __HIPSPV_MEMBER const Group &group() const { return static_cast<const Group &>(*this); }
};

} // namespace __hipspv

namespace cooperative_groups {

// Any group within a block: some lanes of a warp, a tile of several warps, or the block itself.
class thread_group {
public:
  __HIPSPV_MEMBER thread_group(unsigned lanes, unsigned wide_tile_size)
      : __lanes(lanes), __wide_tile_size(wide_tile_size) {}

  __HIPSPV_MEMBER bool is_valid() const { return true; }
  __HIPSPV_MEMBER unsigned size() const { return num_threads(); }
  __HIPSPV_MEMBER unsigned num_threads() const {
    if (is_block()) return __hipspv::block_size();
    return __wide_tile_size ? __wide_tile_size : __hipspv::count_bits(__lanes);
  }
  __HIPSPV_MEMBER unsigned thread_rank() const {
    unsigned rank = __hipspv::block_rank();
    if (is_block()) return rank;
    if (__wide_tile_size) return rank % __wide_tile_size;
    return __hipspv::count_bits(__lanes & __hipspv::low_bits(rank % warpSize));
  }
  __HIPSPV_MEMBER void sync() const {
    if (is_block()) __syncthreads();
    else if (__wide_tile_size == 0) __syncwarp(__lanes);
    else __hipspv::sync_wide_tiles();
  }

  // The tile of `size` consecutive ranks that holds this thread.
  __HIPSPV_MEMBER thread_group __tile(unsigned size) const {
    if (size > warpSize) return {~0u, size};
    if (is_block() || __wide_tile_size) return {__hipspv::tile_lanes(size), 0};
    unsigned first = thread_rank() / size * size;
    unsigned last = __hipspv::lane_of_rank(__lanes, first + size - 1);
    unsigned below = __hipspv::low_bits(__hipspv::lane_of_rank(__lanes, first));
    return {__lanes & __hipspv::low_bits(last + 1) & ~below, 0};
  }

  unsigned __lanes, __wide_tile_size;

protected:
  // A constant of its own, so that the compiler sees which kind of group this is.
  static constexpr unsigned whole_block = ~0u;

private:
  __HIPSPV_MEMBER bool is_block() const { return __wide_tile_size == whole_block; }
};

class thread_block : public thread_group {
public:
  __HIPSPV_MEMBER thread_block() : thread_group(~0u, whole_block) {}

  __HIPSPV_DEVICE void sync() { __syncthreads(); }
  __HIPSPV_DEVICE unsigned thread_rank() { return __hipspv::block_rank(); }
  __HIPSPV_DEVICE unsigned num_threads() { return __hipspv::block_size(); }
  __HIPSPV_DEVICE unsigned size() { return num_threads(); }
  __HIPSPV_DEVICE dim3 group_index() { return blockIdx; }
  __HIPSPV_DEVICE dim3 thread_index() { return threadIdx; }
  __HIPSPV_DEVICE dim3 dim_threads() { return blockDim; }
  __HIPSPV_DEVICE dim3 group_dim() { return blockDim; }
};

// Not a `thread_group`, whose ranks have 32 bits.
class grid_group {
public:
  __HIPSPV_DEVICE void sync() { __hipspv::sync_grid(); }
  __HIPSPV_DEVICE bool is_valid() { return __hipspv_grid_barrier(); }
  __HIPSPV_DEVICE dim3 dim_blocks() { return gridDim; }
  __HIPSPV_DEVICE dim3 group_dim() { return gridDim; }
  __HIPSPV_DEVICE dim3 block_index() { return blockIdx; }
  __HIPSPV_DEVICE unsigned long long num_blocks() {
    return 1ull * gridDim.x * gridDim.y * gridDim.z;
  }
  __HIPSPV_DEVICE unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  __HIPSPV_DEVICE unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  __HIPSPV_DEVICE unsigned long long size() { return num_threads(); }
  __HIPSPV_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
};

class coalesced_group : public thread_group, public __hipspv::mask_votes<coalesced_group> {
public:
  __HIPSPV_MEMBER coalesced_group(unsigned lanes, unsigned rank_in_parent, unsigned groups)
      : thread_group(lanes, 0), meta_rank(rank_in_parent), meta_size(groups) {}

  __HIPSPV_MEMBER unsigned meta_group_rank() const { return meta_rank; }
  __HIPSPV_MEMBER unsigned meta_group_size() const { return meta_size; }
  __HIPSPV_MEMBER void sync() const { __syncwarp(__lanes); }

  template <class T> __HIPSPV_MEMBER T shfl(T value, unsigned rank) const {
    return __hipspv::shuffle(__lanes, value, __hipspv::lane_of_rank(__lanes, rank));
  }
  template <class T> __HIPSPV_MEMBER T shfl_up(T value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T> __HIPSPV_MEMBER T shfl_down(T value, unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  __HIPSPV_MEMBER int any(int predicate) const { return __any_sync(__lanes, predicate); }
  __HIPSPV_MEMBER int all(int predicate) const { return __all_sync(__lanes, predicate); }

private:
  friend __hipspv::mask_votes<coalesced_group>;
  unsigned meta_rank, meta_size;

  __HIPSPV_MEMBER unsigned by_rank(unsigned lanes) const {
    unsigned ranks = 0;
    for (unsigned rest = __lanes, bit = 1; rest; rest &= rest - 1, bit *= 2)
      if (lanes & rest & -rest) ranks |= bit;
    return ranks;
  }
};

__HIPSPV_DEVICE grid_group this_grid() { return {}; }
__HIPSPV_DEVICE thread_block this_thread_block() { return {}; }
// Wide tiles have shared memory of their own.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};
template <unsigned Size> __HIPSPV_DEVICE thread_block this_thread_block(block_tile_memory<Size> &) {
  return {};
}
__HIPSPV_DEVICE coalesced_group coalesced_threads() { return {__activemask(), 0, 1}; }

template <class Group> __HIPSPV_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> __HIPSPV_DEVICE void synchronize(const Group &group) { group.sync(); }
template <class Group>
__HIPSPV_DEVICE auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class Group>
__HIPSPV_DEVICE auto group_size(const Group &group) -> decltype(group.num_threads()) {
  return group.num_threads();
}

} // namespace cooperative_groups
