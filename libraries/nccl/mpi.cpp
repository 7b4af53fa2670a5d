#include "mpi.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>

namespace mpi {
namespace {

constexpr int threadMultiple = 3;
// A count is an int.
constexpr size_t longestMessage = 1 << 30;

// Has a plain MPI_Init allow the calls that streams make on threads of their own.
__attribute__((constructor)) void askForThreads() {
  setenv("OMPI_MPI_THREAD_LEVEL", "3", false);
  setenv("MPIR_CVAR_DEFAULT_THREAD_LEVEL", "MPI_THREAD_MULTIPLE", false);
}

struct Constants {
  Handle world, byte;
  int anySource;
};

const Constants &constants() {
  static Constants found = [] {
    auto symbol = [](const char *name) { return Handle(dlsym(RTLD_DEFAULT, name)); };
    if (symbol("ompi_mpi_comm_world")) return Constants{symbol("ompi_mpi_comm_world"), symbol("ompi_mpi_byte"), -1};
    if (symbol("MPIR_Dup_fn") || symbol("MPIR_Err_create_code")) return Constants{0x44000000, 0x4c00010d, -2};
    refuse(ncclSystemError, "this MPI is neither Open MPI nor of MPICH's family");
  }();
  return found;
}

template <class... Arguments> void call(const char *name, Arguments... arguments) {
  auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_DEFAULT, name));
  if (!function || function(arguments...)) refuse(ncclSystemError, std::string(name) + " failed");
}

int ask(const char *name, auto... arguments) {
  int answer;
  return call(name, arguments..., &answer), answer;
}

} // namespace

bool isRunning() { return dlsym(RTLD_DEFAULT, "MPI_Initialized") && ask("MPI_Initialized") && !ask("MPI_Finalized"); }
bool allowsThreads() { return ask("MPI_Query_thread") == threadMultiple; }
int worldRank() { return ask("MPI_Comm_rank", constants().world); }

Handle meet(int host, int tag, int size, int rank) {
  Handle world = constants().world;
  if (size > ask("MPI_Comm_size", world)) refuse(ncclInvalidUsage, "each rank needs a process of its own");
  Exchange exchange(world, tag);
  std::vector<int> members(size, -1);
  int own[] = {rank, worldRank()};
  if (own[1] == host) {
    std::vector<int> others(2 * (size - 1));
    for (size_t i = 0; i < others.size(); i += 2) exchange.receive(constants().anySource, &others[i], sizeof own);
    exchange.finish();
    members[rank] = host;
    for (size_t i = 0; i < others.size(); i += 2) members[std::min(others[i], size - 1)] = others[i + 1];
    for (size_t i = 0; i < others.size(); i += 2) exchange.send(others[i + 1], members.data(), size * sizeof(int));
  } else {
    exchange.send(host, own, sizeof own), exchange.receive(host, members.data(), size * sizeof(int));
  }
  exchange.finish();
  if (std::ranges::count(members, -1)) refuse(ncclInvalidUsage, "two processes gave the same rank");
  Handle everyone = 0, group = 0, communicator = 0;
  call("MPI_Comm_group", world, &everyone);
  call("MPI_Group_incl", everyone, size, members.data(), &group);
  call("MPI_Comm_create_group", world, group, tag, &communicator);
  call("MPI_Group_free", &group), call("MPI_Group_free", &everyone);
  return communicator;
}

void release(Handle communicator) {
  if (communicator && isRunning()) call("MPI_Comm_free", &communicator);
}

void Exchange::post(const char *function, int peer, const void *data, size_t bytes) {
  for (size_t done = 0; done < bytes; done += longestMessage)
    call(function, static_cast<const char *>(data) + done, int(std::min(bytes - done, longestMessage)), constants().byte, peer, tag, communicator,
         &requests.emplace_back());
}

void Exchange::finish() {
  for (uint64_t status[8]; !requests.empty(); requests.pop_front()) call("MPI_Wait", &requests.front(), status);
}

} // namespace mpi
