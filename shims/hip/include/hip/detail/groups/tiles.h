// Tiles, and the other ways to partition a group.
#pragma once

#include "groups.h"

namespace __hipspv {

// `word` from the thread of the block that has this rank.
__HIPSPV_DEVICE unsigned read_thread(unsigned word, unsigned rank) {
  __shared__ unsigned words[1024];
  words[block_rank()] = word;
  sync_wide_tiles();
  word = words[rank];
  __syncthreads();
  return word;
}

// Moves values between the threads of a tile.
template <unsigned size, bool is_wide = (size > warpSize)> struct tile_exchange {
  template <class T> __HIPSPV_DEVICE T read(T value, unsigned rank) {
    return shuffle(tile_lanes(size), value, (__lane_id() & -size) | rank);
  }
  __HIPSPV_DEVICE void sync() { __syncwarp(tile_lanes(size)); }
};
template <unsigned size> struct tile_exchange<size, true> {
  template <class T> __HIPSPV_DEVICE T read(T value, unsigned rank) {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (unsigned &word : words) word = read_thread(word, (block_rank() & -size) | rank);
    __builtin_memcpy(static_cast<void *>(&value), words, sizeof(T));
    return value;
  }
  __HIPSPV_DEVICE void sync() { sync_wide_tiles(); }
};

} // namespace __hipspv

namespace cooperative_groups {

template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public thread_group,
                                      public __hipspv::mask_votes<thread_block_tile<Size>> {
  static_assert(Size && Size <= 1024 && !(Size & (Size - 1)),
                "a tile's size must be a power of two, up to 1024");
  typedef __hipspv::tile_exchange<Size> exchange;

public:
  __HIPSPV_MEMBER thread_block_tile(unsigned rank_in_parent, unsigned tiles)
      : thread_group(__hipspv::tile_lanes(Size), Size > warpSize ? Size : 0),
        meta_rank(rank_in_parent), meta_size(tiles) {}

  static constexpr __HIPSPV_MEMBER unsigned num_threads() { return Size; }
  static constexpr __HIPSPV_MEMBER unsigned size() { return Size; }
  __HIPSPV_DEVICE unsigned thread_rank() { return __hipspv::block_rank() % Size; }
  __HIPSPV_MEMBER unsigned meta_group_rank() const { return meta_rank; }
  __HIPSPV_MEMBER unsigned meta_group_size() const { return meta_size; }
  __HIPSPV_DEVICE void sync() { exchange::sync(); }

  template <class T> __HIPSPV_DEVICE T shfl(T value, unsigned rank) {
    return exchange::read(value, rank % Size);
  }
  template <class T> __HIPSPV_DEVICE T shfl_up(T value, unsigned delta) {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T> __HIPSPV_DEVICE T shfl_down(T value, unsigned delta) {
    return shfl(value, thread_rank() + (delta < Size - thread_rank() ? delta : 0));
  }
  template <class T> __HIPSPV_DEVICE T shfl_xor(T value, unsigned bits) {
    return shfl(value, thread_rank() ^ (bits < Size ? bits : 0));
  }

  __HIPSPV_MEMBER int any(int predicate) const {
    int found = __any_sync(__lanes, predicate);
    for (unsigned step = warpSize; step < Size; step *= 2) found |= shfl_xor(found, step);
    return found;
  }
  __HIPSPV_MEMBER int all(int predicate) const { return !any(!predicate); }

private:
  friend __hipspv::mask_votes<thread_block_tile>;
  unsigned meta_rank, meta_size;

  __HIPSPV_DEVICE unsigned by_rank(unsigned lanes) {
    static_assert(Size <= warpSize, "a mask has room for a tile of at most 32 threads");
    return lanes >> (__lane_id() & -Size);
  }
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size> {
public:
  __HIPSPV_MEMBER explicit thread_block_tile(const Parent &parent)
      : thread_block_tile<Size>(parent.thread_rank() / Size, (parent.size() + Size - 1) / Size) {}
};

template <unsigned Size>
__HIPSPV_DEVICE thread_block_tile<Size, thread_block> tiled_partition(const thread_block &parent) {
  return thread_block_tile<Size, thread_block>(parent);
}
template <unsigned Size, unsigned ParentSize, class Grandparent>
__HIPSPV_DEVICE thread_block_tile<Size, thread_block_tile<ParentSize, Grandparent>>
tiled_partition(const thread_block_tile<ParentSize, Grandparent> &parent) {
  static_assert(Size <= ParentSize, "a tile cannot be larger than its parent");
  return thread_block_tile<Size, thread_block_tile<ParentSize, Grandparent>>(parent);
}

__HIPSPV_DEVICE thread_group tiled_partition(const thread_group &parent, unsigned size) {
  return parent.__tile(size);
}
__HIPSPV_DEVICE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
  return {parent.__tile(size).__lanes, parent.thread_rank() / size,
          (parent.size() + size - 1) / size};
}

__HIPSPV_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

// Groups are numbered in the order of their first lanes.
template <class Group, class Label>
__HIPSPV_DEVICE auto labeled_partition(const Group &parent, Label label)
    -> decltype(parent.ballot(0), coalesced_group(0, 0, 0)) {
  unsigned alike = __hipspv::match(parent.__lanes, label);
  unsigned first = __hipspv::lane_of_rank(alike, 0);
  unsigned leaders = parent.ballot(first == __lane_id());
  unsigned before = __hipspv::count_bits(parent.__lanes & __hipspv::low_bits(first));
  return {alike, __hipspv::count_bits(leaders & __hipspv::low_bits(before)),
          __hipspv::count_bits(leaders)};
}

template <class Group>
__HIPSPV_DEVICE coalesced_group binary_partition(const Group &parent, bool predicate) {
  unsigned count = __hipspv::count_bits(parent.ballot(predicate));
  unsigned chosen = __ballot_sync(parent.__lanes, predicate);
  bool is_split = count != 0 && count != parent.size();
  return {predicate ? chosen : parent.__lanes & ~chosen, is_split && predicate, 1u + is_split};
}

} // namespace cooperative_groups
