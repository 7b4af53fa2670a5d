// The exported functions, which check operations, gather them in groups and put them on streams.
#include "../common/call.h"
#include "operations.h"

#include <atomic>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <set>

struct ncclComm {
  Ranks ranks;
  int device;
  // Follows the last operation, since those on different streams must keep their order too.
  cudaEvent_t last = nullptr;
};

namespace {

std::mutex errorMutex;
char lastError[256];

struct Identity {
  // Of the process that made it, or -1 without MPI.
  int host, tag;
};

struct Group {
  int depth = 0;
  ncclResult_t failure = ncclSuccess;
  std::vector<Operation> operations;
  std::vector<cudaStream_t> streams;
  std::set<ncclComm_t> comms;
};
thread_local Group group;

ncclResult_t entry(auto body) { return guarded(ncclSystemError, ncclUnhandledCudaError, body); }
void valid(bool condition) { require(condition, ncclInvalidArgument); }

// What a stream runs, once or in each launch of a graph.
struct Work {
  std::vector<Operation> operations;
  bool isHostMemory;

  static int run(void *self, hipspvCopy copy, void *copier) {
    return entry([&] {
      auto [operations, isHostMemory] = *static_cast<Work *>(self);
      if (isHostMemory) return perform(operations);
      std::deque<std::vector<char>> staged;
      for (Operation &it : operations) {
        void *sent = staged.emplace_back(it.sentBytes()).data();
        check(cudaError_t(copy(copier, sent, it.sent, it.sentBytes())));
        it.sent = sent, it.received = staged.emplace_back(it.receivedBytes()).data();
      }
      perform(operations);
      for (size_t i = 0; i < operations.size(); i++)
        check(cudaError_t(copy(copier, static_cast<Work *>(self)->operations[i].received, operations[i].received, operations[i].receivedBytes())));
    });
  }
};

void checkSendsToSelf(const std::vector<Operation> &operations) {
  std::map<mpi::Handle, std::vector<size_t>> sent, received;
  for (const Operation &it : operations)
    if (it.kind >= Operation::Send && it.peer == it.ranks.rank) (it.kind == Operation::Send ? sent : received)[it.ranks.communicator].push_back(it.count * it.elementSize());
  if (sent != received) refuse(ncclInvalidUsage, "a rank that sends to itself must receive the same in that group");
}

void submit(const Group &group) {
  if (group.operations.empty()) return;
  checkSendsToSelf(group.operations);
  cudaStream_t stream = group.streams[0];
  cudaStreamCaptureStatus capture;
  check(cudaStreamIsCapturing(stream, &capture));
  bool usesMpi = std::ranges::any_of(group.comms, [](ncclComm_t comm) { return comm->ranks.size > 1; });
  if (usesMpi && !mpi::isRunning()) refuse(ncclInvalidUsage, "MPI has ended");
  // Then this thread makes the calls, and waits for them.
  bool mustWait = usesMpi && !mpi::allowsThreads();
  if (mustWait && capture) refuse(ncclInvalidUsage, "a graph needs MPI_THREAD_MULTIPLE");

  std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)> link(nullptr, cudaEventDestroy);
  auto order = [&](cudaStream_t earlier, cudaStream_t later) {
    if (earlier == later) return;
    if (cudaEvent_t event; !link) check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming)), link.reset(event);
    check(cudaEventRecord(link.get(), earlier)), check(cudaStreamWaitEvent(later, link.get()));
  };
  for (cudaStream_t other : group.streams) order(other, stream);
  for (ncclComm_t comm : group.comms)
    if (!capture) check(cudaStreamWaitEvent(stream, comm->last));
  Work work{group.operations, hipspvHostCores() > 0};
  if (mustWait) {
    check(cudaStreamSynchronize(stream));
    auto copy = [](void *stream, void *to, const void *from, size_t bytes) -> int { return entry([&] { copyAndWait(cudaStream_t(stream), to, from, bytes); }); };
    int result = Work::run(&work, copy, stream);
    require(!result, result);
  } else {
    check(cudaError_t(hipspvLaunchHostWork(stream, Work::run, new Work(work), [](void *work) { delete static_cast<Work *>(work); })));
  }
  for (ncclComm_t comm : group.comms)
    if (!capture) check(cudaEventRecord(comm->last, stream));
  for (cudaStream_t other : group.streams) order(stream, other);
}

ncclResult_t add(Operation::Kind kind, const void *sent, void *received, size_t count, ncclDataType_t type, ncclRedOp_t reduction, int peer, ncclComm_t comm, cudaStream_t stream) {
  ncclGroupStart();
  ncclResult_t result = entry([&] {
    valid(comm && unsigned(type) < ncclNumTypes && unsigned(reduction) < ncclNumOps && peer >= 0 && peer < comm->ranks.size && count < SIZE_MAX / 16 / comm->ranks.size);
    Operation operation{kind, sent, received, count, type, reduction, peer, comm->ranks};
    valid((sent || !operation.sentBytes()) && (received || !operation.receivedBytes()));
    if (count) group.operations.push_back(operation), group.streams.push_back(stream), group.comms.insert(comm);
  });
  if (result) group.failure = result;
  ncclResult_t ended = ncclGroupEnd();
  return result ? result : ended;
}

} // namespace

void refuse(ncclResult_t result, const std::string &reason) {
  std::lock_guard lock(errorMutex);
  std::snprintf(lastError, sizeof lastError, "%s", reason.c_str());
  std::fprintf(stderr, "hipspv: NCCL: %s\n", lastError);
  throw Refusal{result};
}

ncclResult_t ncclGetVersion(int *version) {
  return entry([&] { valid(version), *version = NCCL_VERSION_CODE; });
}
const char *ncclGetLastError(ncclComm_t) { return lastError; }
const char *ncclGetErrorString(ncclResult_t result) {
  constexpr const char *meanings[] = {"no error",         "a call of the runtime failed", "MPI or the system failed", "the library failed",
                                      "invalid argument", "invalid usage",                "another rank failed",      "still in progress"};
  return unsigned(result) < std::size(meanings) ? meanings[result] : "unknown result";
}

ncclResult_t ncclGetUniqueId(ncclUniqueId *id) {
  return entry([&] {
    valid(id);
    // From the top of the tags that every MPI has, where a program's own are unlikely to be.
    static std::atomic<unsigned> made;
    Identity identity{mpi::isRunning() ? mpi::worldRank() : -1, int(32767 - made++ % 1024)};
    *id = {}, std::memcpy(id->internal, &identity, sizeof identity);
  });
}

ncclResult_t ncclCommInitRank(ncclComm_t *comm, int size, ncclUniqueId id, int rank) {
  return entry([&] {
    valid(comm && rank >= 0 && rank < size);
    Identity identity;
    std::memcpy(&identity, id.internal, sizeof identity);
    if (size > 1 && (identity.host < 0 || !mpi::isRunning())) refuse(ncclInvalidUsage, "several ranks need MPI, and a process each; call MPI_Init first");
    ncclComm made{{size, rank, size > 1 ? mpi::meet(identity.host, identity.tag, size, rank) : 0}, 0};
    check(cudaGetDevice(&made.device)), check(cudaEventCreateWithFlags(&made.last, cudaEventDisableTiming));
    *comm = new ncclComm(made);
  });
}

ncclResult_t ncclCommInitAll(ncclComm_t *comms, int count, const int *devices) {
  int earlier;
  ncclResult_t result = entry([&] {
    valid(count > 0);
    if (count > 1) refuse(ncclInvalidUsage, "each rank needs a process of its own");
    check(cudaGetDevice(&earlier)), check(cudaSetDevice(devices ? *devices : 0));
  });
  if (!result) result = ncclCommInitRank(comms, 1, {}, 0), cudaSetDevice(earlier);
  return result;
}

ncclResult_t ncclCommFinalize(ncclComm_t comm) {
  return entry([&] { valid(comm), check(cudaEventSynchronize(comm->last)); });
}
ncclResult_t ncclCommDestroy(ncclComm_t comm) {
  if (!comm) return ncclSuccess;
  std::unique_ptr<ncclComm> owned(comm);
  return entry([&] { check(cudaEventSynchronize(comm->last)), check(cudaEventDestroy(comm->last)), mpi::release(comm->ranks.communicator); });
}
// Work that is under way may still use MPI's communicator, so that stays.
ncclResult_t ncclCommAbort(ncclComm_t comm) {
  std::unique_ptr<ncclComm> owned(comm);
  return entry([&] { check(comm ? cudaEventDestroy(comm->last) : cudaSuccess); });
}

ncclResult_t ncclCommCount(ncclComm_t comm, int *size) {
  return entry([&] { valid(comm && size), *size = comm->ranks.size; });
}
ncclResult_t ncclCommUserRank(ncclComm_t comm, int *rank) {
  return entry([&] { valid(comm && rank), *rank = comm->ranks.rank; });
}
ncclResult_t ncclCommCuDevice(ncclComm_t comm, int *device) {
  return entry([&] { valid(comm && device), *device = comm->device; });
}
// A failure of queued work is its stream's.
ncclResult_t ncclCommGetAsyncError(ncclComm_t comm, ncclResult_t *result) {
  return entry([&] {
    valid(comm && result);
    cudaError_t state = cudaEventQuery(comm->last);
    *result = state == cudaSuccess || state == cudaErrorNotReady ? ncclSuccess : ncclUnhandledCudaError;
  });
}

ncclResult_t ncclGroupStart() { return group.depth++, ncclSuccess; }
ncclResult_t ncclGroupEnd() {
  if (group.depth == 0) return ncclInvalidUsage;
  if (--group.depth > 0) return ncclSuccess;
  Group ended = std::exchange(group, {});
  return ended.failure ? ended.failure : entry([&] { submit(ended); });
}

ncclResult_t ncclAllReduce(const void *sent, void *received, size_t count, ncclDataType_t type, ncclRedOp_t reduction, ncclComm_t comm, cudaStream_t stream) {
  return add(Operation::AllReduce, sent, received, count, type, reduction, 0, comm, stream);
}
ncclResult_t ncclReduce(const void *sent, void *received, size_t count, ncclDataType_t type, ncclRedOp_t reduction, int root, ncclComm_t comm, cudaStream_t stream) {
  return add(Operation::Reduce, sent, received, count, type, reduction, root, comm, stream);
}
ncclResult_t ncclReduceScatter(const void *sent, void *received, size_t count, ncclDataType_t type, ncclRedOp_t reduction, ncclComm_t comm, cudaStream_t stream) {
  return add(Operation::ReduceScatter, sent, received, count, type, reduction, 0, comm, stream);
}
ncclResult_t ncclAllGather(const void *sent, void *received, size_t count, ncclDataType_t type, ncclComm_t comm, cudaStream_t stream) {
  return add(Operation::AllGather, sent, received, count, type, ncclSum, 0, comm, stream);
}
ncclResult_t ncclBroadcast(const void *sent, void *received, size_t count, ncclDataType_t type, int root, ncclComm_t comm, cudaStream_t stream) {
  return add(Operation::Broadcast, sent, received, count, type, ncclSum, root, comm, stream);
}
ncclResult_t ncclBcast(void *data, size_t count, ncclDataType_t type, int root, ncclComm_t comm, cudaStream_t stream) {
  return ncclBroadcast(data, data, count, type, root, comm, stream);
}
ncclResult_t ncclSend(const void *sent, size_t count, ncclDataType_t type, int peer, ncclComm_t comm, cudaStream_t stream) {
  return add(Operation::Send, sent, nullptr, count, type, ncclSum, peer, comm, stream);
}
ncclResult_t ncclRecv(void *received, size_t count, ncclDataType_t type, int peer, ncclComm_t comm, cudaStream_t stream) {
  return add(Operation::Receive, nullptr, received, count, type, ncclSum, peer, comm, stream);
}
