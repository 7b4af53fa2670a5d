// What a program asks of a communicator.
#pragma once

#include "mpi.h"

#include <functional>
#include <span>

struct Ranks {
  int size, rank;
  // Zero if there is one rank.
  mpi::Handle communicator;
};

struct Operation {
  enum Kind { AllReduce, Reduce, ReduceScatter, AllGather, Broadcast, Send, Receive } kind;
  const void *sent;
  void *received;
  size_t count;
  ncclDataType_t type;
  ncclRedOp_t reduction;
  // Or the root.
  int peer;
  Ranks ranks;

  size_t elementSize() const;
  size_t sentBytes() const;
  size_t receivedBytes() const;
};

// Their memory must be the host's. Sends and receives are all under way together, as a group asks.
void perform(std::span<const Operation> operations);
