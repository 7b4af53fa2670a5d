// CUDA's blocks, warps and their functions on the host. Each thread of a block is a fibre, which
// runs until it must wait for others.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <ucontext.h>
#include <vector>

namespace emulation {

enum class State { Ready, AtBarrier, AtWarpFunction, InStep, Spinning, Returned };

// What the lanes of a mask brought to a warp function.
struct Meeting {
  unsigned lanes;
  unsigned long long values[32];
};

struct Thread {
  ucontext_t context;
  State state;
  unsigned mask;
  unsigned long long value;
  Meeting meeting;
  // Orders the points of a thread's run: of two lanes, the one with the lesser position is behind.
  std::vector<unsigned> position;
};

struct Index {
  unsigned x, y, z;
};

constexpr unsigned max_threads = 1024;
static Index threadIdx, blockIdx, blockDim, gridDim;
static unsigned dynamic_shared[48 << 8];
static Thread threads[max_threads];
static unsigned thread_count, running;
static unsigned barrier_arrivals, barrier_votes;
static ucontext_t scheduler;
static std::function<void()> kernel;

inline Thread &wait(State state, unsigned long long value = 0, unsigned mask = 0) {
  Thread &self = threads[running];
  self.state = state, self.value = value, self.mask = mask;
  swapcontext(&self.context, &scheduler);
  return self;
}

// Scheduling

// Lets go each set of lanes whose mask has no lane that is still on its way.
inline bool release_warp_functions(Thread *warp, unsigned size) {
  bool released = false;
  for (unsigned first = 0; first < size; first++) {
    if (warp[first].state != State::AtWarpFunction) continue;
    Meeting meeting = {};
    bool complete = true;
    for (unsigned lane = 0; lane < size; lane++) {
      if (!(warp[first].mask >> lane & 1) || warp[lane].state == State::Returned) continue;
      complete &= warp[lane].state == State::AtWarpFunction && warp[lane].mask == warp[first].mask;
      meeting.lanes |= 1u << lane;
      meeting.values[lane] = warp[lane].value;
    }
    for (unsigned lane = 0; complete && lane < size; lane++)
      if (meeting.lanes >> lane & 1) warp[lane].meeting = meeting, warp[lane].state = State::Ready;
    released |= complete;
  }
  return released;
}

// Lets go the lanes that spin, and those in step that no other lane is behind.
inline bool release_hindmost(Thread *warp, unsigned size) {
  const Thread *hindmost = nullptr;
  for (Thread *lane = warp; lane < warp + size; lane++)
    if (lane->state == State::InStep || lane->state == State::Spinning)
      if (!hindmost || lane->position < hindmost->position) hindmost = lane;
  for (Thread *lane = warp; lane < warp + size; lane++)
    if (lane->state == State::Spinning ||
        (lane->state == State::InStep && lane->position == hindmost->position))
      lane->state = State::Ready;
  return hindmost;
}

// Returns false once all threads have returned.
inline bool release_threads() {
  bool released = false;
  for (unsigned first = 0; first < thread_count; first += 32) {
    unsigned size = std::min(32u, thread_count - first);
    released |= release_warp_functions(threads + first, size) ||
                release_hindmost(threads + first, size);
  }
  if (released) return true;
  barrier_arrivals = barrier_votes = 0;
  for (Thread *thread = threads; thread < threads + thread_count; thread++) {
    if (thread->state == State::Returned) continue;
    if (thread->state != State::AtBarrier) puts("the emulation is stuck"), exit(2);
    thread->state = State::Ready;
    barrier_arrivals++, barrier_votes += thread->value;
  }
  return barrier_arrivals != 0;
}

inline void run_block() {
  static char stacks[max_threads][32 << 10];
  for (unsigned t = 0; t < thread_count; t++) {
    Thread &thread = threads[t];
    thread.state = State::Ready;
    getcontext(&thread.context);
    thread.context.uc_stack = {stacks[t], 0, sizeof stacks[t]};
    makecontext(&thread.context, [] { kernel(), wait(State::Returned); }, 0);
  }
  do {
    for (running = 0; running < thread_count; running++) {
      if (threads[running].state != State::Ready) continue;
      unsigned row = running / blockDim.x;
      threadIdx = {running % blockDim.x, row % blockDim.y, row / blockDim.y};
      swapcontext(&scheduler, &threads[running].context);
    }
  } while (release_threads());
}

inline void launch(Index grid, Index block, std::function<void()> body) {
  gridDim = grid, blockDim = block, kernel = body;
  thread_count = block.x * block.y * block.z;
  for (blockIdx.y = 0; blockIdx.y < grid.y; blockIdx.y++)
    for (blockIdx.x = 0; blockIdx.x < grid.x; blockIdx.x++) run_block();
}

// Lockstep and spinning, which the device's code does without a call

// Waits for the lanes that are behind: those in an earlier statement, or an earlier trip of a loop.
inline void rejoin(std::vector<unsigned> position) {
  position.push_back(0);
  threads[running].position = position;
  wait(State::InStep);
}
// Waits for the lanes that rejoined with this one.
inline void step() { threads[running].position.back()++, wait(State::InStep); }
inline void spin() { wait(State::Spinning); }

// Barriers

inline int syncthreads_count(int vote) { return wait(State::AtBarrier, vote != 0), barrier_votes; }
inline int syncthreads_or(int vote) { return syncthreads_count(vote) != 0; }
inline int syncthreads_and(int vote) { return syncthreads_count(!vote) == 0; }
inline void syncthreads() { syncthreads_count(0); }
inline void threadfence() {}

// Warp functions

inline unsigned own_lane() { return running % 32; }
inline const Meeting &meet(unsigned mask, unsigned long long value) {
  return wait(State::AtWarpFunction, value, mask).meeting;
}
inline unsigned lanes_with(const Meeting &meeting, unsigned long long value) {
  unsigned lanes = 0;
  for (unsigned lane = 0; lane < 32; lane++)
    if (meeting.values[lane] == value) lanes |= 1u << lane;
  return lanes & meeting.lanes;
}

// CUDA promises no more than this.
inline unsigned activemask() { return 1u << own_lane(); }
inline void syncwarp(unsigned mask) { meet(mask, 0); }
inline unsigned ballot_sync(unsigned mask, bool vote) { return lanes_with(meet(mask, vote), 1); }
inline int any_sync(unsigned mask, int vote) { return ballot_sync(mask, vote) != 0; }
inline int all_sync(unsigned mask, int vote) { return ballot_sync(mask, !vote) == 0; }
inline unsigned match_any_sync(unsigned mask, unsigned x) { return lanes_with(meet(mask, x), x); }

template <class T> T read_lane(unsigned mask, T value, unsigned source) {
  unsigned long long bits = 0;
  memcpy(&bits, &value, sizeof value);
  memcpy(&value, &meet(mask, bits).values[source], sizeof value);
  return value;
}
template <class T> T shfl_sync(unsigned mask, T value, unsigned source, unsigned width = 32) {
  return read_lane(mask, value, own_lane() / width * width + source % width);
}
template <class T> T shfl_up_sync(unsigned mask, T value, unsigned delta, unsigned width) {
  return read_lane(mask, value, own_lane() - (own_lane() % width >= delta ? delta : 0));
}
template <class T> T shfl_down_sync(unsigned mask, T value, unsigned delta, unsigned width) {
  return read_lane(mask, value, own_lane() + (own_lane() % width + delta < width ? delta : 0));
}
// `bits` is less than the width.
template <class T> T shfl_xor_sync(unsigned mask, T value, unsigned bits, unsigned = 32) {
  return read_lane(mask, value, own_lane() ^ bits);
}

// Atomics, between which no other fibre runs

template <class T> T atomicExch(T *place, T x) { return std::swap(*place, x), x; }
template <class T> T atomicAdd(T *place, T x) { return atomicExch(place, *place + x); }
template <class T> T atomicOr(T *place, T x) { return atomicExch(place, *place | x); }
template <class T> T atomicXor(T *place, T x) { return atomicExch(place, *place ^ x); }
template <class T> T atomicMax(T *place, T x) { return atomicExch(place, std::max(*place, x)); }
template <class T> T atomicCAS(T *place, T expected, T x) {
  return atomicExch(place, *place == expected ? x : *place);
}

// Integers

inline int popc(unsigned x) { return __builtin_popcount(x); }
inline int clz(unsigned x) { return x ? __builtin_clz(x) : 32; }
inline int ffs(unsigned x) { return __builtin_ffs(x); }
inline unsigned brev(unsigned x) {
  unsigned reversed = 0;
  for (int bit = 0; bit < 32; bit++) reversed = reversed << 1 | (x >> bit & 1);
  return reversed;
}
template <class T> T shift_left(T x, unsigned amount) {
  while (amount--) x <<= 1;
  return x;
}
template <class T> T shift_right(T x, unsigned amount) {
  while (amount--) x >>= 1;
  return x;
}

} // namespace emulation
