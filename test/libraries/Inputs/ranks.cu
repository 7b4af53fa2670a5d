// Every rank can compute every other's seeded input, and so knows what it must receive.
#include "checks.h"

#include <mpi.h>
#include <nccl.h>

int rank, ranks = 1;
ncclComm_t comm;
cudaStream_t stream;

std::vector<double> inputOf(int owner, size_t count) {
  std::mt19937 random(owner);
  std::vector<double> values(count);
  for (double &value : values) value = 1 + random() % 4;
  return values;
}

std::vector<Number> reduced(ncclRedOp_t how, size_t count, bool isInteger) {
  std::vector<double> values = inputOf(0, count);
  for (int other = 1; other < ranks; other++) {
    std::vector<double> more = inputOf(other, count);
    for (size_t i = 0; i < count; i++)
      values[i] = how == ncclProd ? values[i] * more[i] : how == ncclMax ? fmax(values[i], more[i]) : how == ncclMin ? fmin(values[i], more[i]) : values[i] + more[i];
  }
  for (double &value : values) value = how != ncclAvg ? value : isInteger ? floor(value / ranks) : value / ranks;
  return {values.begin(), values.end()};
}

template <class T> void collectives(ncclDataType_t type, size_t count) {
  for (auto how : {ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg}) {
    setContext(type, count, how);
    Array<T> mine(inputOf(rank, count * ranks)), all(count * ranks), share(count);
    std::vector<Number> wanted = reduced(how, count * ranks, std::is_integral_v<T>);
    OK(ncclReduceScatter(mine, share, count, type, how, comm, stream)), OK(ncclAllGather(share, all, count, type, comm, stream));
    all.expected = wanted, all.check("ReduceScatter and AllGather");
    OK(ncclReduce(mine, share, count, type, how, ranks - 1, comm, stream)), OK(ncclBcast(share, count, type, ranks - 1, comm, stream));
    share.expected.assign(wanted.begin(), wanted.begin() + count), share.check("Reduce and Bcast");
    OK(ncclAllReduce(mine, mine, count * ranks - 1, type, how, comm, stream));
    std::copy(wanted.begin(), wanted.end() - 1, mine.expected.begin()), mine.check("AllReduce");
  }
}

__global__ void doubled(float *values) { values[threadIdx.x + blockIdx.x * blockDim.x] *= 2; }

// Large enough that a send cannot end before its receive has begun.
void ring(bool isCaptured) {
  constexpr int count = 1 << 18;
  int next = (rank + 1) % ranks, previous = (rank + ranks - 1) % ranks;
  Array<float> mine(inputOf(rank, count)), theirs(count);
  auto queue = [&] {
    doubled<<<count / 256, 256, 0, stream>>>(mine);
    OK(ncclGroupStart()), OK(ncclSend(mine, count, ncclFloat, next, comm, stream)), OK(ncclRecv(theirs, count, ncclFloat, previous, comm, stream)), OK(ncclGroupEnd());
    doubled<<<count / 256, 256, 0, stream>>>(theirs);
  };
  isCaptured ? throughGraph(stream, theirs, queue) : queue();
  std::vector<double> sent = inputOf(previous, count);
  for (int i = 0; i < count; i++) theirs[i] = 4 * sent[i];
  theirs.check("ring");
}

__global__ void smooth(const double *from, double *to) { to[threadIdx.x + 1] = (from[threadIdx.x] + from[threadIdx.x + 1] + from[threadIdx.x + 2]) / 3; }

// MPI is given the device's own pointers.
void halo() {
  constexpr int own = 32;
  int next = (rank + 1) % ranks, previous = (rank + ranks - 1) % ranks, length = own * ranks;
  std::vector<double> whole = inputOf(0, length);
  Array<double> even(own + 2), odd(own + 2);
  std::copy_n(whole.begin() + rank * own, own, even.expected.begin() + 1), even.upload();
  double *from = even, *to = odd;
  for (int step = 0; step < 50; step++, std::swap(from, to)) {
    MPI_Sendrecv(from + own, 1, MPI_DOUBLE, next, 0, from, 1, MPI_DOUBLE, previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(from + 1, 1, MPI_DOUBLE, previous, 1, from + own + 1, 1, MPI_DOUBLE, next, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    smooth<<<1, own>>>(from, to), cudaDeviceSynchronize();
    std::vector<double> old = whole;
    for (int i = 0; i < length; i++) whole[i] = (old[(i + length - 1) % length] + old[i] + old[(i + 1) % length]) / 3;
  }
  even.expected = even.download();
  std::copy_n(whole.begin() + rank * own, own, even.expected.begin() + 1), even.check("halo");
}

int main(int count, char **arguments) {
  std::string mode = count > 1 ? arguments[1] : "";
  int level, cores;
  ncclUniqueId id;
  if (mode != "alone") {
    mode == "single-thread" ? MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SINGLE, &level) : MPI_Init(nullptr, nullptr);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank), MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  }
  if (mode == "halo") OK(cudaSetDevice(rank));
  OK(ncclGetUniqueId(&id));
  if (mode == "alone") OK(ncclCommInitRank(&comm, 2, id, 0) - ncclInvalidUsage);
  else MPI_Bcast(&id, sizeof id, MPI_BYTE, ranks - 1, MPI_COMM_WORLD);
  OK(cudaStreamCreate(&stream)), OK(ncclCommInitRank(&comm, ranks, id, rank));

  collectives<float>(ncclFloat, 1), collectives<double>(ncclDouble, 30001), collectives<int8_t>(ncclInt8, 7), collectives<int64_t>(ncclInt64, 7);
  collectives<__half>(ncclHalf, 100), collectives<__nv_bfloat16>(ncclBfloat16, 100);
  ring(false), ring(mode != "single-thread");
  OK(ncclSend(&id, 1, ncclChar, ranks, comm, stream) - ncclInvalidArgument), OK(ncclGroupEnd() - ncclInvalidUsage);
  if (mode == "halo") halo(), cudaDeviceGetAttribute(&cores, cudaDevAttrMultiProcessorCount, 0), expect(cores <= std::atoi(arguments[2]), "a share of the cores");
  OK(ncclCommDestroy(comm));
  if (mode != "alone") MPI_Finalize();
  SHOW("failures", failures);
}
