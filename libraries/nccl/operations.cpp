// Each rank reduces its own share, in the order of the ranks. So all get the same bits, on every run.
#include "operations.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>

namespace {

enum Tag { Collective, Direct };

void inType(ncclDataType_t type, auto body) {
  switch (type) {
  case ncclInt8: return body(int8_t{});
  case ncclUint8: return body(uint8_t{});
  case ncclInt32: return body(int32_t{});
  case ncclUint32: return body(uint32_t{});
  case ncclInt64: return body(int64_t{});
  case ncclUint64: return body(uint64_t{});
  case ncclFloat16: return body(__half{});
  case ncclFloat32: return body(float{});
  case ncclFloat64: return body(double{});
  default: return body(__nv_bfloat16{});
  }
}

// `parts` holds `count` elements from each rank.
template <class T> void reduce(ncclRedOp_t reduction, int ranks, size_t count, const T *parts, T *results) {
  using Value = std::conditional_t<std::is_arithmetic_v<T>, T, float>;
  // Sums and products of integers wrap.
  using Wrapping = std::conditional_t<std::is_integral_v<T>, uint64_t, Value>;
  auto fold = [&](auto join) {
    for (size_t i = 0; i < count; i++) {
      Value value = parts[i];
      for (int rank = 1; rank < ranks; rank++) value = join(value, Value(parts[rank * count + i]));
      results[i] = reduction == ncclAvg ? Value(value / std::conditional_t<std::is_integral_v<T>, int64_t, Value>(ranks)) : value;
    }
  };
  if (reduction == ncclMax) fold([](Value a, Value b) { return a < b || a != a ? b : a; });
  else if (reduction == ncclMin) fold([](Value a, Value b) { return a > b || a != a ? b : a; });
  else if (reduction == ncclProd) fold([](Wrapping a, Wrapping b) { return a * b; });
  else fold([](Wrapping a, Wrapping b) { return a + b; });
}

struct Collectively : Operation {
  // The first byte of a rank's share, among `count` elements.
  size_t start(size_t count, int rank) const { return size_t(__int128(count) * rank / ranks.size) * elementSize(); }
  size_t length(size_t count, int rank) const { return start(count, rank + 1) - start(count, rank); }

  void reduceShare(size_t count, void *result) const {
    size_t own = length(count, ranks.rank);
    auto parts = std::make_unique_for_overwrite<char[]>(own * ranks.size);
    mpi::Exchange exchange(ranks.communicator, Collective);
    for (int other = 0; other < ranks.size; other++) {
      const char *share = static_cast<const char *>(sent) + start(count, other);
      if (other == ranks.rank) std::memcpy(&parts[other * own], share, own);
      else exchange.receive(other, &parts[other * own], own), exchange.send(other, share, length(count, other));
    }
    exchange.finish();
    inType(type, [&]<class T>(T) { reduce(reduction, ranks.size, own / sizeof(T), reinterpret_cast<T *>(parts.get()), static_cast<T *>(result)); });
  }

  // To the root alone, for a reduction to it.
  void gatherShares(size_t count, const void *own) const {
    auto wants = [&](int rank) { return kind != Reduce || rank == peer; };
    mpi::Exchange exchange(ranks.communicator, Collective);
    if (wants(ranks.rank)) own = std::memmove(static_cast<char *>(received) + start(count, ranks.rank), own, length(count, ranks.rank));
    for (int other = 0; other < ranks.size; other++) {
      if (other != ranks.rank && wants(ranks.rank)) exchange.receive(other, static_cast<char *>(received) + start(count, other), length(count, other));
      if (other != ranks.rank && wants(other)) exchange.send(other, own, length(count, ranks.rank));
    }
    exchange.finish();
  }

  void broadcast() const {
    mpi::Exchange exchange(ranks.communicator, Collective);
    if (ranks.rank == peer) std::memmove(received, sent, sentBytes());
    else exchange.receive(peer, received, receivedBytes());
    for (int other = 0; ranks.rank == peer && other < ranks.size; other++)
      if (other != peer) exchange.send(other, received, receivedBytes());
    exchange.finish();
  }

  void run() const {
    if (kind == Broadcast) return broadcast();
    if (kind == AllGather) return gatherShares(count * ranks.size, sent);
    if (kind == ReduceScatter) return reduceShare(count * ranks.size, received);
    auto own = std::make_unique_for_overwrite<char[]>(length(count, ranks.rank));
    reduceShare(count, own.get()), gatherShares(count, own.get());
  }
};

} // namespace

size_t Operation::elementSize() const {
  size_t size;
  return inType(type, [&](auto element) { size = sizeof element; }), size;
}
size_t Operation::sentBytes() const {
  return kind == Receive || (kind == Broadcast && ranks.rank != peer) ? 0 : count * elementSize() * (kind == ReduceScatter ? ranks.size : 1);
}
size_t Operation::receivedBytes() const {
  return kind == Send || (kind == Reduce && ranks.rank != peer) ? 0 : count * elementSize() * (kind == AllGather ? ranks.size : 1);
}

void perform(std::span<const Operation> operations) {
  std::deque<mpi::Exchange> exchanges;
  std::map<mpi::Handle, std::deque<const void *>> toSelf;
  for (const Operation &it : operations) {
    bool isOwn = it.peer == it.ranks.rank;
    if (it.kind == Operation::Send && isOwn) toSelf[it.ranks.communicator].push_back(it.sent);
    if (it.kind == Operation::Send && !isOwn) exchanges.emplace_back(it.ranks.communicator, Direct).send(it.peer, it.sent, it.sentBytes());
    if (it.kind == Operation::Receive && !isOwn) exchanges.emplace_back(it.ranks.communicator, Direct).receive(it.peer, it.received, it.receivedBytes());
  }
  for (const Operation &it : operations) {
    if (it.kind < Operation::Send) Collectively{it}.run();
    if (it.kind != Operation::Receive || it.peer != it.ranks.rank) continue;
    auto &sent = toSelf[it.ranks.communicator];
    std::memmove(it.received, sent.front(), it.receivedBytes()), sent.pop_front();
  }
  for (mpi::Exchange &exchange : exchanges) exchange.finish();
}
