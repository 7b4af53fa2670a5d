// Moves bytes through whichever MPI the program has loaded, be it of Open MPI's kind or of MPICH's.
#pragma once

#include <nccl.h>

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

// Prints the reason, keeps it for ncclGetLastError, and throws.
[[noreturn]] void refuse(ncclResult_t result, const std::string &reason);

namespace mpi {

// A pointer in Open MPI and an int in MPICH, which are passed alike.
using Handle = uintptr_t;

bool isRunning();
bool allowsThreads();
int worldRank();
// Every member calls it. `host` is one's rank in the world, and `tag` tells this meeting from others.
Handle meet(int host, int tag, int size, int rank);
void release(Handle communicator);

// Messages that are under way together.
class Exchange {
public:
  explicit Exchange(Handle communicator, int tag = 0) : communicator(communicator), tag(tag) {}
  void send(int peer, const void *data, size_t bytes) { post("MPI_Isend", peer, data, bytes); }
  void receive(int peer, void *data, size_t bytes) { post("MPI_Irecv", peer, data, bytes); }
  void finish();

private:
  void post(const char *function, int peer, const void *data, size_t bytes);

  Handle communicator;
  int tag;
  std::deque<Handle> requests;
};

} // namespace mpi
